import type { NoiseOptions, Task } from './task.js';
import { wordTask } from './words.js';

/** Reorders some words among themselves, at least two. The text always changes, unless all its words are the same. */
export function switchWords(options: NoiseOptions = {}): Task {
  return wordTask('switch', options, ({ words }, pick, random) => {
    const positions = pick(2, words.length);
    const first = words[positions[0]];
    if (positions.every((position) => words[position] === first)) {
      const others = [...words.keys()].filter((position) => words[position] !== first);
      if (others.length === 0) return;
      positions[1] = others[Math.floor(random() * others.length)];
    }
    // The positions come in a random order, so passing each word on to the next is a random cycle.
    for (const [i, position] of positions.entries()) words[position] = words[positions[i + 1]] ?? first;
  });
}
