export { copy } from './copy.js';
export { deleteWords } from './delete-words.js';
export { type MaskOptions, mask } from './mask.js';
export { type Example, type MixOptions, mix } from './mix.js';
export { createRandom } from './random.js';
export { switchWords } from './switch-words.js';
export type { NoiseOptions, Random, Sentence, Task } from './task.js';
