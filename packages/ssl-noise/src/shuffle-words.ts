import { createNoise, type Noise, type NoiseOptions } from './noise.js';

/** Options of {@link shuffleWords}. */
export interface ShuffleOptions extends NoiseOptions {
  /** The most places that a word moves. Default 3. */
  readonly distance?: number;
}

/** The local shuffle of Lample et al. 2018. No word passes a protected one. */
export function shuffleWords(options: ShuffleOptions = {}): Noise {
  const { distance = 3 } = options;
  if (!Number.isInteger(distance) || distance < 0)
    throw new RangeError(`distance is ${distance}, but it must be a whole number from 0.`);
  return createNoise('shuffle', options, ({ starts, free }, random) => {
    // `word - i` counts the protected words before this one, and keeps the stretches between them apart.
    const keyed = free.map((word, i) => ({ word, key: word + (distance + 1) * (word - i + random()) }));
    const items = starts.map((_, i) => i);
    for (const [i, { word }] of keyed.sort((a, b) => a.key - b.key).entries()) items[free[i]] = word;
    return { input: { items }, chosen: free.filter((word) => items[word] !== word) };
  });
}
