import type { Matrix } from './vectors.js';

/** For each row, its `k` nearest rows of the other side, best first. Both arrays are [rows, k]. */
export interface NeighbourLists {
  readonly k: number;
  readonly indices: Int32Array;
  readonly cosines: Float32Array;
}

/** The neighbours of each source among the targets, and of each target among the sources. */
export interface Neighbours {
  readonly forward: NeighbourLists;
  readonly backward: NeighbourLists;
}

/** Options of work that takes a while. */
export interface WorkOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

/** Finds neighbours among rows of length 1. A side with fewer than `k` rows gives the other side shorter lists. */
export type NeighbourSearch = (
  source: Matrix,
  target: Matrix,
  options: WorkOptions & { k: number },
) => Promise<Neighbours>;
