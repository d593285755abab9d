import { checkWhole, sumCounts } from '../metric.js';
import { lehmer } from '../random.js';

/** Options of anything that is estimated by resampling. */
export interface ResamplingOptions {
  /** Default 1,000. Time grows with it, and no p-value is below 1 / (samples + 1). */
  readonly samples?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** A range that holds the true value with some confidence. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** One row of counts for each sentence. */
export type Rows = readonly (readonly number[])[];

/** A value from the sum of some rows. */
export type Statistic = (counts: readonly number[]) => number;

function checked(
  { samples = 1000, seed = 0 }: ResamplingOptions,
  { length }: Rows,
): { samples: number; random: () => number } {
  checkWhole('samples', samples, 1);
  checkWhole('seed', seed, 0);
  if (length === 0) throw new RangeError('There are no sentences to resample. Give at least one.');
  return { samples, random: lehmer(seed) };
}

/** A statistic on samples of the rows, drawn with replacement. One seed draws the same rows for every system. */
function bootstrap(rows: Rows, statistic: Statistic, options: ResamplingOptions = {}): number[] {
  const { samples, random } = checked(options, rows);
  return Array.from({ length: samples }, () =>
    statistic(sumCounts(rows.map(() => rows[Math.floor(random() * rows.length)]))),
  );
}

/** The middle share of some values. Default 0.95. */
function percentileInterval(values: readonly number[], confidence = 0.95): Interval {
  if (!(confidence > 0 && confidence < 1))
    throw new RangeError(`confidence is ${confidence}, but it must be between 0 and 1.`);
  const sorted = Float64Array.from(values).sort();
  const tail = Math.floor((sorted.length * (1 - confidence)) / 2 + 1e-9);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

/** The percentile bootstrap interval of a statistic (Koehn 2004). */
export const bootstrapInterval = (
  rows: Rows,
  statistic: Statistic,
  options: ResamplingOptions & { confidence?: number } = {},
): Interval => percentileInterval(bootstrap(rows, statistic, options), options.confidence);

/** Options of {@link pairedTest}. */
export interface PairedTestOptions extends ResamplingOptions {
  /**
   * `randomization`, the default, swaps the two systems' sentences at random (Riezler and Maxwell 2005). `bootstrap`
   * resamples the sentences, and centres the differences on zero.
   */
  readonly test?: 'randomization' | 'bootstrap';
}

function swappedDifferences(a: Rows, b: Rows, statistic: Statistic, options: ResamplingOptions): number[] {
  const { samples, random } = checked(options, a);
  return Array.from({ length: samples }, () => {
    const swaps = a.map(() => random() < 0.5);
    const mixed = (own: Rows, other: Rows): number =>
      statistic(sumCounts(own.map((row, i) => (swaps[i] ? other[i] : row))));
    return mixed(a, b) - mixed(b, a);
  });
}

/** The first system's statistic less the second's on the same sentences, and the two-sided p-value of that. */
export function pairedTest(
  a: Rows,
  b: Rows,
  statistic: Statistic,
  options: PairedTestOptions = {},
): { difference: number; p: number } {
  const { test = 'randomization' } = options;
  if (a.length !== b.length)
    throw new RangeError(`One system has ${a.length} sentences and the other ${b.length}. Give the same ones.`);
  if (test !== 'randomization' && test !== 'bootstrap')
    throw new RangeError(`test is "${test}", but it must be randomization or bootstrap.`);
  checked(options, a);
  const difference = statistic(sumCounts(a)) - statistic(sumCounts(b));
  const others = test === 'bootstrap' ? bootstrap(b, statistic, options) : [];
  const chance =
    test === 'bootstrap'
      ? bootstrap(a, statistic, options).map((value, i) => value - others[i] - difference)
      : swappedDifferences(a, b, statistic, options);
  // Sums in another order round differently, and a tie must count.
  const asLarge = chance.filter((value) => Math.abs(value) >= Math.abs(difference) * (1 - 1e-9)).length;
  return { difference, p: (asLarge + 1) / (chance.length + 1) };
}
