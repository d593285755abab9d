import type { NoiseOptions, Task } from './task.js';
import { wordTask } from './words.js';

/** Options of {@link mask}. */
export interface MaskOptions extends NoiseOptions {
  /** What stands in for a word. Default `[MASK]`. */
  readonly token?: string;
}

/** Replaces words with a mask token, at least one. */
export function mask(options: MaskOptions = {}): Task {
  return wordTask('mask', options, ({ words }, pick) => {
    for (const position of pick(1, words.length)) words[position] = options.token ?? '[MASK]';
  });
}
