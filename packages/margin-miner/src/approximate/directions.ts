import { VectorError } from '../errors.js';
import type { NeighbourSearch } from '../neighbours.js';
import { forEachPaced, type WorkOptions } from '../pace.js';
import { createMatrix, gather, type Matrix, rowCount, rowOf, type Table, writeUnit } from '../vectors.js';
import { sampleOf } from './sample.js';
import { whiteningOf } from './whitening.js';

const ROUNDS = 2;

/** How many rows the directions of so many cells are learnt from. */
export const trainingRows = (cells: number): number => Math.min(16 * cells, Math.max(8 * cells, 131_072));

/** Learns a direction for each cell by k-means on a sample of both sides. The same rows give the same directions. */
export async function learnDirections(
  [source, target]: readonly Table[],
  cells: number,
  search: NeighbourSearch,
  { signal }: WorkOptions,
): Promise<Matrix> {
  const { dimensions } = source;
  const both: Table = {
    length: source.length + target.length,
    dimensions,
    at: (row) => (row < source.length ? source.at(row) : target.at(row - source.length)),
  };
  const sample = gather(both, sampleOf(both.length, trainingRows(cells)));
  const whiten = await whiteningOf(sample, { signal });
  const [directions, sum] = [createMatrix(cells, dimensions), new Float64Array(dimensions)];
  let members = sampleOf(rowCount(sample), cells).map((row) => [row]);
  for (let round = 0; ; round++) {
    // A cell that has lost all its rows keeps its direction.
    await forEachPaced(cells, { signal }, (cell) => {
      sum.fill(0);
      for (const row of members[cell]) for (let i = 0; i < dimensions; i++) sum[i] += sample.data[row * dimensions + i];
      whiten(sum);
      writeUnit(sum, rowOf(directions, cell), (problem) => new VectorError(`A vector ${problem}`));
    });
    if (round === ROUNDS) return directions;
    const { indices } = (await search(sample, directions, { k: 1, signal })).forward;
    members = members.map(() => []);
    for (const [row, cell] of indices.entries()) members[cell].push(row);
  }
}
