import type { NoiseOptions, Random, Task } from './task.js';

/** A text as its runs of non-space characters. `spaces[i]` stands before `words[i]`, and one more ends the text. */
export interface Words {
  readonly words: string[];
  readonly spaces: string[];
}

/** Picks word positions, in a random order: `rate` of them on average, but at least `fewest` and at most `most`. */
export type Pick = (fewest: number, most: number) => number[];

function splitWords(text: string): Words {
  const parts = text.split(/(\S+)/);
  return { words: parts.filter((_, i) => i % 2 === 1), spaces: parts.filter((_, i) => i % 2 === 0) };
}

function pickPositions(total: number, count: number, random: Random): number[] {
  const positions = Array.from({ length: total }, (_, i) => i);
  for (let i = 0; i < count; i++) {
    const j = i + Math.floor(random() * (total - i));
    [positions[i], positions[j]] = [positions[j], positions[i]];
  }
  return positions.slice(0, count);
}

/** A task whose input is the sentence after `corrupt` has changed its words in place. All other bytes are kept. */
export function wordTask(
  name: string,
  { rate = 0.15 }: NoiseOptions,
  corrupt: (words: Words, pick: Pick, random: Random) => void,
): Task {
  if (!(rate >= 0 && rate <= 1)) throw new RangeError(`The rate of ${name} is ${rate}, but it must be from 0 to 1.`);
  return {
    name,
    apply({ text }, random) {
      const { words, spaces } = splitWords(text);
      if (words.length === 0) return undefined;
      // Rounding up with the probability of the remainder keeps the mean rate right at every sentence length.
      const pick: Pick = (fewest, most) =>
        pickPositions(
          words.length,
          Math.min(most, Math.max(fewest, Math.floor(rate * words.length + random()))),
          random,
        );
      if (rate > 0) corrupt({ words, spaces }, pick, random);
      return { input: spaces.map((space, i) => space + (words[i] ?? '')).join(''), target: text };
    },
  };
}
