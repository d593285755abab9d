import { choose, countFor, shuffled } from './choose.js';
import { checkRate, createNoise, type Noise, type RateOptions } from './noise.js';

/** Reorders some words among themselves, at least two. The order always changes, unless all the words are the same. */
export function switchWords(options: RateOptions = {}): Noise {
  const { rate = 0.15 } = options;
  checkRate('switch', rate);
  return createNoise('switch', options, ({ starts, ends, free }, random, sequence) => {
    let chosen = choose(free, countFor(rate, free.length, random, 2), random);
    if (chosen.length < 2) return undefined;
    const spell = (word: number): string => String(sequence.slice(starts[word], ends[word]));
    const first = spell(chosen[0]);
    if (chosen.every((word) => spell(word) === first)) {
      const others = free.filter((word) => spell(word) !== first);
      if (others.length === 0) return undefined;
      chosen = [...chosen.slice(1), ...choose(others, 1, random)].sort((a, b) => a - b);
    }
    // Passing each word on to the next of a random order is a random cycle, which leaves none in its place.
    const cycle = shuffled(chosen, random);
    const items = starts.map((_, i) => i);
    for (let i = 0; i < cycle.length; i++) items[cycle[i]] = cycle[(i + 1) % cycle.length];
    return { input: { items }, chosen };
  });
}
