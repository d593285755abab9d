import { VectorError } from './errors.js';

/** Vectors in one row-major array. */
export interface Matrix {
  readonly data: Float32Array;
  readonly dimensions: number;
}

/** One vector for each sentence, as rows or as a matrix. */
export type Vectors = readonly ArrayLike<number>[] | Matrix;

/** The number of rows of a matrix. */
export const rowCount = ({ data, dimensions }: Matrix): number => data.length / dimensions;

/** The rows of any vectors, without a copy. */
export function rowsOf(vectors: Vectors): readonly ArrayLike<number>[] {
  if (!('data' in vectors)) return vectors;
  const { data, dimensions } = vectors;
  if (!Number.isInteger(dimensions) || !Number.isInteger(rowCount(vectors))) {
    throw new VectorError(`${data.length} values do not make rows of ${dimensions}. Check the dimensions.`);
  }
  return Array.from({ length: rowCount(vectors) }, (_, row) => data.subarray(row * dimensions, (row + 1) * dimensions));
}

/**
 * Scales rows to length 1. Zero rows have no direction and are left out; `kept` holds the indices of the others.
 * `describe` names a row in errors.
 */
export function unitRows(
  rows: readonly ArrayLike<number>[],
  describe: (row: number) => string,
): { matrix: Matrix; kept: number[] } {
  const dimensions = rows[0]?.length || 1;
  const data = new Float32Array(rows.length * dimensions);
  const kept: number[] = [];
  for (const [index, row] of rows.entries()) {
    if (row.length !== dimensions) {
      throw new VectorError(
        `${describe(index)} has ${row.length} values, not ${dimensions}. Use one embedder for all.`,
      );
    }
    let squares = 0;
    for (let i = 0; i < dimensions; i++) squares += row[i] * row[i];
    if (!Number.isFinite(squares)) throw new VectorError(`${describe(index)} holds NaN or infinity. Embed it again.`);
    if (squares === 0) continue;
    const [offset, norm] = [kept.length * dimensions, Math.sqrt(squares)];
    for (let i = 0; i < dimensions; i++) data[offset + i] = row[i] / norm;
    kept.push(index);
  }
  return { matrix: { data: data.subarray(0, kept.length * dimensions), dimensions }, kept };
}
