// The index is an inverted file over both sides. Each row is listed in several cells, and a source and a target are
// compared if they share one. One comparison then serves both directions, as in the exact search.
import type { NeighbourSearch } from '../neighbours.js';
import type { WorkOptions } from '../pace.js';
import { allocate, type Matrix, rowCount } from '../vectors.js';

/** The rows of one side in each cell: those of cell `i` are in `rows`, from `starts[i]` up to `starts[i + 1]`. */
export interface Members {
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

/** The sources and the targets of each cell. */
export type Cells = readonly [source: Members, target: Members];

/** Rows in one search for cells. Each thread of a search keeps lists for all its rows. */
const SLICE = 65_536;

/** Lists each row in the `probes` cells whose directions are nearest to it. */
export async function assignCells(
  matrix: Matrix,
  directions: Matrix,
  search: NeighbourSearch,
  { probes, signal, onProgress }: WorkOptions & { probes: number },
): Promise<Members> {
  const [{ dimensions }, length, count] = [matrix, rowCount(matrix), rowCount(directions)];
  const indices = new Int32Array(length * probes);
  for (let first = 0; first < length; first += SLICE) {
    const slice = { data: matrix.data.subarray(first * dimensions, (first + SLICE) * dimensions), dimensions };
    const { forward } = await search(slice, directions, {
      k: probes,
      signal,
      onProgress: ({ done }) => onProgress?.({ done: first * count + done, total: length * count }),
    });
    indices.set(forward.indices, first * probes);
  }
  const [starts, rows] = [new Int32Array(count + 1), new Int32Array(allocate(4 * indices.length))];
  for (let i = 0; i < indices.length; i++) starts[indices[i] + 1]++;
  for (let cell = 0; cell < count; cell++) starts[cell + 1] += starts[cell];
  const next = starts.slice();
  for (let i = 0; i < indices.length; i++) rows[next[indices[i]]++] = Math.floor(i / probes);
  return { starts, rows };
}

/** How many comparisons a search of the cells makes. */
export function comparisonsIn([{ starts: from }, { starts: to }]: readonly Pick<Members, 'starts'>[]): number {
  let total = 0;
  for (let cell = 1; cell < from.length; cell++) total += (from[cell] - from[cell - 1]) * (to[cell] - to[cell - 1]);
  return total;
}
