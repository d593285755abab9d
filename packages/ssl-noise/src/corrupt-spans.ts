import { chooseRuns, countFor, partition } from './choose.js';
import { checkSpans, replaceRuns, type SpanOptions } from './infill.js';
import { createNoise, type Noise, tokenFor } from './noise.js';
import type { Token } from './task.js';

/** Options of {@link corruptSpans}. */
export interface CorruptSpansOptions extends SpanOptions {
  /** The token of each span, from 0. Default `<extra_id_0>` and so on. For T5's ids, `(i) => 32099 - i`. */
  readonly sentinel?: (index: number) => Token;
  /** How many sentinels there are. A long sequence gets longer spans, to make do with them. Default 100. */
  readonly sentinels?: number;
}

/**
 * T5's span corruption (Raffel et al. 2020). A sentinel takes the place of each span. The target is each sentinel with
 * its span, and then one more sentinel.
 */
export function corruptSpans(options: CorruptSpansOptions = {}): Noise {
  const { rate = 0.15, meanLength = 3, sentinel = (i: number): Token => `<extra_id_${i}>`, sentinels = 100 } = options;
  checkSpans('spans', rate, meanLength);
  if (!(sentinels >= 3)) throw new RangeError(`sentinels is ${sentinels}, but it must be at least 3.`);
  return createNoise('spans', options, ({ starts, free }, random, sequence) => {
    const hidden = countFor(rate, free.length, random);
    const count = countFor(1 / meanLength, hidden, random, 1, Math.floor(sentinels) - 2);
    // Protected words can cut the spans into more runs than there are sentinels.
    const runs = hidden === 0 ? [] : chooseRuns(free, partition(hidden, count, random), random).slice(0, sentinels - 1);
    const tokenOf = (run: number): Token => tokenFor(sequence, sentinel(run), 'each sentinel');
    const items = [...runs.flatMap((run, i) => [[tokenOf(i)], ...run]), [tokenOf(runs.length)]];
    const places = items.map((item, i) => (typeof item === 'number' && typeof items[i - 1] === 'number' ? item : -1));
    return { input: replaceRuns(starts.length, runs, tokenOf), target: { items, places }, chosen: runs.flat() };
  });
}
