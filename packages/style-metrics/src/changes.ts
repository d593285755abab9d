import { checkFacts, type FactCheck } from './facts/check-facts.js';
import { corpusScore, type Item, itemsOf, type Metric, ratio } from './metric.js';
import type { Score } from './score.js';
import { splitOnSpaces, tokenize13a } from './tokenize.js';

/** The share of items, from 0 to 1, of which something holds. */
export const shareMetric = (signature: string, holds: (item: Item) => boolean, better?: Metric['better']): Metric => ({
  needsReferences: false,
  better,
  count: (item) => [Number(holds(item)), 1],
  score: ([hits, items]) => ({ score: ratio(hits, items), signature }),
});

/** The outputs' tokens over the sources', as a {@link Metric}. */
export const lengthRatioMetric = (): Metric => ({
  needsReferences: false,
  count: ({ source, output }) => [tokenize13a(output).length, tokenize13a(source).length],
  score: ([written, read]) => ({ score: ratio(written, read), signature: 'length-ratio|tok:13a' }),
});

/** The share of outputs that are their source, but for the amount of white space, as a {@link Metric}. */
export const copiesMetric = (): Metric =>
  shareMetric(
    'copies|case:mixed',
    ({ source, output }) => splitOnSpaces(source).join(' ') === splitOnSpaces(output).join(' '),
  );

/** The share of outputs in which a fact check finds an error, as a {@link Metric}. */
export const factErrorsMetric = (check: FactCheck = checkFacts): Metric =>
  shareMetric(
    `fact-errors|terms:${check === checkFacts ? 'none' : 'given'}`,
    ({ source, output }) => check(source, output).some(({ severity }) => severity === 'error'),
    'lower',
  );

/** The outputs' 13a tokens over the sources'. */
export const lengthRatio = (sources: readonly string[], outputs: readonly string[]): Score =>
  corpusScore(lengthRatioMetric(), itemsOf(outputs, sources));

/** The share of outputs, from 0 to 1, that copy their source. */
export const copies = (sources: readonly string[], outputs: readonly string[]): Score =>
  corpusScore(copiesMetric(), itemsOf(outputs, sources));

/** The share of outputs, from 0 to 1, in which the fact check finds an error. */
export const factErrors = (sources: readonly string[], outputs: readonly string[], check?: FactCheck): Score =>
  corpusScore(factErrorsMetric(check), itemsOf(outputs, sources));
