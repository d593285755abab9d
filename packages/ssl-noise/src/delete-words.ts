import { choose, countFor } from './choose.js';
import { checkRate, createNoise, type Noise, type RateOptions } from './noise.js';

/** Removes words: at least one, but never all. */
export function deleteWords(options: RateOptions = {}): Noise {
  const { rate = 0.15 } = options;
  checkRate('delete', rate);
  return createNoise('delete', options, ({ starts, free }, random) => {
    const chosen = choose(free, countFor(rate, free.length, random, 1, starts.length - 1), random);
    const items: number[] = [];
    for (let word = 0; word < starts.length; word++) if (word !== chosen[word - items.length]) items.push(word);
    return { input: { items, places: items }, chosen };
  });
}
