import { chooseRuns, countFor } from './choose.js';
import type { Item, Layout } from './layout.js';
import { checkRate, createNoise, type Noise, type RateOptions, tokenFor } from './noise.js';
import type { Random, Token } from './task.js';

/** Options of noise that takes runs of words. */
export interface SpanOptions extends RateOptions {
  /** The mean words in a span. Default 3. */
  readonly meanLength?: number;
}

/** Options of {@link infill}. */
export interface InfillOptions extends SpanOptions {
  /** The share of words to hide. Default 0.3. */
  readonly rate?: number;
  /** What stands in for a span. Default `[MASK]`. */
  readonly token?: Token;
}

/** Checks the options of span noise. */
export function checkSpans(name: string, rate: number, meanLength: number): void {
  checkRate(name, rate);
  if (!(meanLength >= 1 && meanLength <= 500))
    throw new RangeError(`meanLength is ${meanLength}, but it must be from 1 to 500.`);
}

/** The words with each run replaced by one token, and one more token before each word that `isGap` marks. */
export function replaceRuns(
  words: number,
  runs: readonly number[][],
  tokenOf: (run: number) => Token,
  isGap: (word: number) => boolean = () => false,
): Layout {
  const [items, places] = [[] as Item[], [] as number[]];
  for (let word = 0, run = 0; word <= words; word++) {
    const opensRun = runs[run]?.[0] === word;
    if (isGap(word) && !opensRun && typeof items.at(-1) !== 'object') {
      items.push([tokenOf(run)]);
      places.push(-1);
    }
    if (word === words) break;
    items.push(opensRun ? [tokenOf(run)] : word);
    places.push(word);
    if (opensRun) word += runs[run++].length - 1;
  }
  return { items, places };
}

function poisson(mean: number, random: Random): number {
  let count = 0;
  for (let product = random(); product > Math.exp(-mean); product *= random()) count++;
  return count;
}

/** BART's text infilling (Lewis et al. 2020): each span, of a Poisson length, becomes one mask. Length 0 inserts one. */
export function infill(options: InfillOptions = {}): Noise {
  const { rate = 0.3, meanLength = 3, token = '[MASK]' } = options;
  checkSpans('infill', rate, meanLength);
  return createNoise('infill', options, ({ starts, free }, random, sequence) => {
    const [lengths, gaps] = [[] as number[], new Set<number>()];
    for (let left = countFor(rate, free.length, random); left > 0; ) {
      const length = Math.min(left, poisson(meanLength, random));
      // A mask is inserted only beside a free word, so never ahead of an opening special token or behind a closing one.
      if (length === 0) gaps.add(free[Math.floor(random() * free.length)] + Math.round(random()));
      else lengths.push(length);
      left -= length;
    }
    if (lengths.length === 0) return undefined;
    const runs = chooseRuns(free, lengths, random);
    return {
      input: replaceRuns(
        starts.length,
        runs,
        () => tokenFor(sequence, token, 'token'),
        (word) => gaps.has(word),
      ),
      chosen: runs.flat(),
    };
  });
}
