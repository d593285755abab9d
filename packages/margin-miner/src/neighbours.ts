import type { WorkOptions } from './pace.js';
import type { Matrix } from './vectors.js';

/** For each row, its `k` nearest rows of the other side, best first. Both arrays are [rows, k]. */
export interface NeighbourLists {
  readonly k: number;
  /** -1 where a row has fewer than `k` neighbours. */
  readonly indices: Int32Array;
  readonly cosines: Float32Array;
}

/** The neighbours of each source among the targets, and of each target among the sources. */
export interface Neighbours {
  readonly forward: NeighbourLists;
  readonly backward: NeighbourLists;
}

/** Finds neighbours among rows of length 1 and of one size. A side with fewer than `k` rows gives shorter lists. */
export type NeighbourSearch = (
  source: Matrix,
  target: Matrix,
  options: WorkOptions & { k: number },
) => Promise<Neighbours>;

/** Lists in which any cosine beats what is there. */
export function emptyLists(rows: number, k: number): NeighbourLists {
  return { k, indices: new Int32Array(rows * k).fill(-1), cosines: new Float32Array(rows * k).fill(-2) };
}

/** The first `k` neighbours of each row. */
export function shorten(lists: NeighbourLists, k: number): NeighbourLists {
  if (k >= lists.k) return lists;
  const isKept = (_: number, i: number): boolean => i % lists.k < k;
  return { k, indices: lists.indices.filter(isKept), cosines: lists.cosines.filter(isKept) };
}

/**
 * Adds the neighbours that another search found. Equal cosines go to the lower index. If that search had only a block
 * of each side, `firstRow` and `firstIndex` say where they start.
 */
export function mergeInto(
  { k, indices, cosines }: NeighbourLists,
  more: NeighbourLists,
  [firstRow, firstIndex]: readonly [number, number] = [0, 0],
): void {
  for (let i = 0; i < more.indices.length; i++) {
    if (more.indices[i] < 0) continue;
    const index = firstIndex + more.indices[i];
    const cosine = more.cosines[i];
    const first = (firstRow + Math.floor(i / more.k)) * k;
    let place = first + k;
    while (
      place > first &&
      (cosines[place - 1] < cosine || (cosines[place - 1] === cosine && indices[place - 1] >= index))
    )
      place--;
    if (place === first + k || indices[place] === index) continue;
    indices.copyWithin(place + 1, place, first + k - 1)[place] = index;
    cosines.copyWithin(place + 1, place, first + k - 1)[place] = cosine;
  }
}
