// What `kba mine` says on standard error.
import { type Agreement, type IndexReport, VectorError } from '@kba/margin-miner';
import type { MineFlags } from './flags.js';

/** A count with commas. */
export const count = (value: number): string => value.toLocaleString('en-US');
/** A share as a percentage. */
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** How well a threshold agrees with the gold pairs. */
export function describeAgreement({ threshold, pairs, precision, recall, f1 }: Agreement): string {
  return `${Number(threshold.toFixed(4))}: F1 ${f1.toFixed(3)}, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, ${count(pairs)} pairs.`;
}

/** How an approximate search went. */
export function describeIndex({ cells, probes, compared, sample, recall, nearestRecall }: IndexReport): string {
  if (sample === 0) return 'An index would not be quicker on these corpora, so the search was exact: recall 100%.';
  const found = `${percent(nearestRecall)} of the nearest neighbours, ${percent(recall)} of all`;
  return `Index: ${count(cells)} cells, ${probes} probes, ${percent(compared)} of the comparisons. Recall on ${count(sample)} sentences: ${found}.`;
}

/** Puts the file's name in an error about one side's vectors. */
export function withVectorFile(error: unknown, { srcEmbeddings, trgEmbeddings }: MineFlags): unknown {
  const file =
    error instanceof VectorError && error.side && { source: srcEmbeddings, target: trgEmbeddings }[error.side];
  return file ? new VectorError(`${file}: ${error.message}`, { cause: error }) : error;
}
