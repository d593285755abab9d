import type { NoiseOptions, Task } from './task.js';
import { wordTask } from './words.js';

/** Removes words: at least one, but never all. */
export function deleteWords(options: NoiseOptions = {}): Task {
  return wordTask('delete', options, ({ words, spaces }, pick) => {
    for (const position of pick(1, words.length - 1).sort((a, b) => b - a)) {
      words.splice(position, 1);
      spaces.splice(Math.max(position, 1), 1); // The first word takes the space after it, so that an indent stays.
    }
  });
}
