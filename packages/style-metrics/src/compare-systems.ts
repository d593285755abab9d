import { itemsOf, type Metric, sumCounts } from './metric.js';
import type { References, Score } from './score.js';
import { bootstrapInterval, type Interval, type PairedTestOptions, pairedTest } from './statistics/resample.js';

/** Sentences, and what some systems made of them. */
export interface Outputs {
  readonly sources: readonly string[];
  readonly references?: References;
  readonly systems: readonly { readonly name: string; readonly outputs: readonly string[] }[];
}

/** One system's result on one metric. */
export interface Measurement extends Score {
  /** The 95% bootstrap interval. */
  readonly interval?: Interval;
  /** The p-value of its difference from the baseline. */
  readonly p?: number;
  readonly sentences: readonly number[];
}

/** Options of {@link compareSystems}. With `samples: 0` there are no intervals and no tests. */
export interface CompareOptions extends PairedTestOptions {
  /** The system that the others are tested against. Default: the first. */
  readonly baseline?: string;
}

/** For each metric by name, each system's result, in the order of the systems. Each text is tokenised once a metric. */
export function compareSystems(
  { sources, references, systems }: Outputs,
  metrics: Readonly<Record<string, Metric>>,
  options: CompareOptions = {},
): Record<string, Measurement[]> {
  const names = systems.map(({ name }) => name);
  const baseline = names.indexOf(options.baseline ?? names[0]);
  if (baseline < 0) throw new RangeError(`baseline is "${options.baseline}", but the systems are ${names.join(', ')}.`);
  if (sources.length === 0) throw new RangeError('There are no sentences to score. Give at least one.');
  const items = systems.map(({ outputs }) => itemsOf(outputs, sources, references));
  const results = Object.entries(metrics).map(([name, metric]) => {
    if (metric.needsReferences && !references)
      throw new RangeError(`${name} needs references. Give them, or leave it out.`);
    const statistic = (counts: readonly number[]): number => metric.score(counts, false).score;
    const counted = items.map((list) => list.map((item) => metric.count(item)));
    const measured = counted.map(
      (rows, i): Measurement => ({
        ...metric.score(sumCounts(rows), false),
        ...(options.samples !== 0 && { interval: bootstrapInterval(rows, statistic, options) }),
        ...(options.samples !== 0 &&
          i !== baseline && { p: pairedTest(rows, counted[baseline], statistic, options).p }),
        sentences: rows.map((counts) => metric.score(counts, true).score),
      }),
    );
    return [name, measured];
  });
  return Object.fromEntries(results);
}
