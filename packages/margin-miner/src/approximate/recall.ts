import type { NeighbourLists, Neighbours } from '../neighbours.js';
import { gather, type Matrix, type Table } from '../vectors.js';
import { sampleOf } from './sample.js';
import type { IndexSettings } from './settings.js';

/** How an approximate search went. Where an index would not have been quicker, it has one cell, and is exact. */
export interface IndexReport extends IndexSettings {
  /** Its comparisons, as a share of the exact search's. */
  readonly compared: number;
  /** The sentences whose neighbours were also found exactly, to measure recall. */
  readonly sample: number;
  /** The share of their `k` exact neighbours that the index found. */
  readonly recall: number;
  /** The share of their nearest neighbours that it found. */
  readonly nearestRecall: number;
}

/** The report of a search that compared everything. */
export const NO_INDEX: IndexReport = { cells: 1, probes: 1, compared: 1, sample: 0, recall: 1, nearestRecall: 1 };

const SAMPLE = 500;

/** Measures recall on a sample of each side. `searchExactly` finds the neighbours of some rows in the side that it is told. */
export async function measureRecall(
  sides: readonly Table[],
  { forward, backward }: Neighbours,
  searchExactly: (rows: Matrix, side: number) => Promise<NeighbourLists>,
): Promise<Pick<IndexReport, 'sample' | 'recall' | 'nearestRecall'>> {
  let [sample, wanted, found, nearest] = [0, 0, 0, 0];
  for (const [side, { k, indices }] of [forward, backward].entries()) {
    const rows = sampleOf(sides[side].length, SAMPLE);
    const exact = await searchExactly(gather(sides[side], rows), 1 - side);
    for (const [i, index] of exact.indices.entries()) {
      const row = rows[Math.floor(i / exact.k)];
      if (!indices.subarray(row * k, (row + 1) * k).includes(index)) continue;
      found++;
      if (i % exact.k === 0) nearest++;
    }
    sample += rows.length;
    wanted += exact.indices.length;
  }
  return { sample, recall: found / wanted, nearestRecall: nearest / sample };
}
