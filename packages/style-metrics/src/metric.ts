import { checkAligned, checkReferences, type References, type Score } from './score.js';

/** One output, with what it is judged against. A metric that does not need a part ignores it. */
export interface Item {
  readonly source: string;
  readonly output: string;
  readonly references: readonly string[];
}

/**
 * A metric as counts that add up over sentences, and a score from their sum. That is what lets a corpus be resampled
 * without being tokenised again.
 */
export interface Metric<Result extends Score = Score> {
  readonly needsReferences: boolean;
  /** Which way is better, if one is. */
  readonly better?: 'higher' | 'lower';
  /** The counts of one item. Every item has as many. */
  count(item: Item): number[];
  /** The score of the sum of some items' counts. `isSentence` may choose a form that suits one sentence. */
  score(counts: readonly number[], isSentence: boolean): Result;
}

/** Adds rows of counts. */
export function sumCounts(rows: readonly (readonly number[])[]): number[] {
  const total = rows[0].map(() => 0);
  for (const row of rows) for (let i = 0; i < total.length; i++) total[i] += row[i];
  return total;
}

/** Lines up outputs with their sources and references, and checks that the lists agree. */
export function itemsOf(outputs: readonly string[], sources?: readonly string[], references?: References): Item[] {
  if (!Array.isArray(outputs))
    throw new RangeError('The outputs must be an array of strings. Put a single text in one.');
  if (sources) checkAligned(outputs, sources, 'sources');
  if (references) checkReferences(outputs, references);
  return outputs.map((output, i) => ({ source: sources?.[i] ?? '', output, references: references?.[i] ?? [] }));
}

/** The score of some items together. With none, every count is zero. */
export function corpusScore<Result extends Score>(metric: Metric<Result>, items: readonly Item[]): Result {
  const none = (): number[] => metric.count({ source: '', output: '', references: [''] }).map(() => 0);
  return metric.score(items.length > 0 ? sumCounts(items.map((item) => metric.count(item))) : none(), false);
}

/** The score of one item. */
export function sentenceScore<Result extends Score>(
  metric: Metric<Result>,
  item: Partial<Item> & Pick<Item, 'output'>,
): Result {
  const { source = '', output, references = [] } = item;
  if (metric.needsReferences) checkReferences([output], [references]);
  return metric.score(metric.count({ source, output, references }), true);
}

/** A quotient that is 0 where there is nothing to divide by. */
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Refuses an option that is not one of some choices. */
export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new RangeError(`${name} is "${value}", but it must be one of ${choices.join(', ')}.`);
}

/** Refuses an option that is not a whole number from `least`. */
export function checkWhole(name: string, value: number, least: number): void {
  if (Number.isInteger(value) && value >= least) return;
  throw new RangeError(`${name} is ${value}, but it must be a whole number from ${least}.`);
}
