import { METRICS } from '../scoring/metrics.js';
import type { ExperimentTable, VariantScore } from './compare.js';
import type { Column } from './load.js';

const SHOWN = {
  ...METRICS,
  'sari-add': { label: 'SARI add', digits: 2 },
  'edge-recall': { label: 'Edge recall', digits: '%' },
} as const;

function cellOf(column: Column, result: VariantScore | undefined): string {
  if (!result) return '';
  const [{ score, interval, p = 1 }, { digits }] = [result, SHOWN[column]];
  const text = (value: number): string => (digits === '%' ? (100 * value).toFixed(1) : value.toFixed(digits));
  return `${text(score)}${p < 0.05 ? '*' : ''}${interval ? ` (${text(interval.low)}–${text(interval.high)})` : ''}`;
}

/** An experiment's results as rows of text under a header. The first two columns are names. */
export function experimentTable(tables: readonly ExperimentTable[]): string[][] {
  const columns = Object.keys(tables[0].rows[0].scores) as Column[];
  const labels = columns.map((column) => SHOWN[column].label + (SHOWN[column].digits === '%' ? ', %' : ''));
  const lines = tables.flatMap(({ to, rows }) =>
    rows.map(({ name, seconds, scores }) => [
      to,
      name,
      ...columns.map((column) => cellOf(column, scores[column])),
      seconds === undefined ? '' : (seconds / 60).toFixed(1),
    ]),
  );
  return [['To', 'Variant', ...labels, 'Minutes'], ...lines];
}
