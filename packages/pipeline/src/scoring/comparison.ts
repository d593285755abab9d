import type { Measurement, Outputs, SariScore } from '@kba/style-metrics';
import { formatScore, METRICS, type MetricName } from './metrics.js';

/** Some systems' outputs, and what `compareSystems` made of them. */
export interface Comparison extends Outputs {
  readonly results: Partial<Record<MetricName, readonly Measurement[]>>;
  /** The system that the p-values are against. */
  readonly baseline: string;
}

/** One value of a table. */
export interface Cell {
  readonly score: string;
  readonly interval?: string;
  /** Whether it differs from the baseline at p < 0.05. */
  readonly differs?: boolean;
}

/** The metrics of a comparison, each with its results. */
export const resultsOf = ({ results }: Comparison): [MetricName, readonly Measurement[]][] =>
  Object.entries(results) as [MetricName, Measurement[]][];

/** A row for each metric, and for each part of SARI, with a cell for each system. */
export function comparisonTable(comparison: Comparison): { label: string; cells: Cell[] }[] {
  return resultsOf(comparison).flatMap(([name, measurements]) => {
    const text = (value: number): string => formatScore(name, value);
    const cells = measurements.map(({ score, interval, p = 1 }) => ({
      score: text(score),
      interval: interval && `${text(interval.low).replace('%', '')} to ${text(interval.high)}`,
      differs: p < 0.05,
    }));
    const parts = (name.startsWith('sari') ? (['add', 'keep', 'delete'] as const) : []).map((part) => ({
      label: `  ${part}`,
      cells: measurements.map((measurement) => ({ score: text((measurement as Measurement & SariScore)[part]) })),
    }));
    return [{ label: METRICS[name].label, cells }, ...parts];
  });
}
