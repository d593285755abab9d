import { VectorError } from './errors.js';

/** Vectors in one row-major array. */
export interface Matrix {
  readonly data: Float32Array;
  readonly dimensions: number;
}

/** One vector for each sentence: as rows, as a matrix, or as a flat array whose size is given beside it. */
export type Vectors = readonly ArrayLike<number>[] | Matrix | Float32Array;

/** The number of rows of a matrix. */
export const rowCount = ({ data, dimensions }: Matrix): number => data.length / dimensions;

/** One row of a matrix, without a copy. */
export const rowOf = ({ data, dimensions }: Matrix, row: number): Float32Array =>
  data.subarray(row * dimensions, (row + 1) * dimensions);

/** Vectors of any form, to be read a row at a time. */
export interface Rows {
  readonly length: number;
  at(row: number): ArrayLike<number> | undefined;
}

/** The rows of any vectors. `dimensions` is the size of those in a flat array. */
export function rowsOf(vectors: Vectors, dimensions?: number): Rows {
  if (!('data' in vectors || vectors instanceof Float32Array)) return vectors;
  const matrix = 'data' in vectors ? vectors : { data: vectors, dimensions: dimensions ?? Number.NaN };
  if (!(matrix.dimensions >= 1)) throw new VectorError('A flat array of vectors needs their size. Set dimensions.');
  if (!Number.isInteger(matrix.dimensions) || !Number.isInteger(rowCount(matrix))) {
    throw new VectorError(
      `${matrix.data.length} values do not make rows of ${matrix.dimensions}. Check the dimensions.`,
    );
  }
  return tableOf(matrix);
}

/** Zeroed memory. Where it can be, it is shared, so that threads read it without a copy. */
export const allocate = (bytes: number): ArrayBufferLike =>
  typeof SharedArrayBuffer === 'function' ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);

/** A matrix of zeros. */
export function createMatrix(rows: number, dimensions: number): Matrix {
  return { data: new Float32Array(allocate(4 * rows * dimensions)), dimensions };
}

/** Vectors of length 1, in memory or on disk. */
export interface Table {
  readonly length: number;
  readonly dimensions: number;
  at(row: number): Float32Array;
}

/** The rows of a matrix. */
export function tableOf(matrix: Matrix): Table {
  return { length: rowCount(matrix), dimensions: matrix.dimensions, at: (row) => rowOf(matrix, row) };
}

/** Checks that the vectors of two sides can be compared. */
export function checkSameSize(source: Table, target: Table): void {
  if (source.length === 0 || target.length === 0 || source.dimensions === target.dimensions) return;
  throw new VectorError(
    `Source vectors have ${source.dimensions} values and target vectors ${target.dimensions}. Use one embedder for both.`,
  );
}

/** A copy of some rows. */
export function gather(table: Table, rows: readonly number[]): Matrix {
  const part = createMatrix(rows.length, table.dimensions);
  for (const [i, row] of rows.entries()) rowOf(part, i).set(table.at(row));
  return part;
}

/** Writes a vector at length 1, and says whether it has a direction. `fail` makes the error for a bad one. */
export function writeUnit(
  vector: ArrayLike<number> | undefined,
  to: Float32Array,
  fail: (problem: string) => Error,
): boolean {
  if (vector?.length !== to.length) {
    throw fail(`has ${vector?.length ?? 0} values, not ${to.length}. Use one embedder for all.`);
  }
  let squares = 0;
  for (let i = 0; i < to.length; i++) squares += vector[i] * vector[i];
  if (!Number.isFinite(squares)) throw fail('holds NaN or infinity. Embed it again.');
  if (squares === 0) return false;
  const norm = Math.sqrt(squares);
  for (let i = 0; i < to.length; i++) to[i] = vector[i] / norm;
  return true;
}

/** The cosine of two vectors of length 1. */
export function cosineOf(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return Math.fround(sum);
}
