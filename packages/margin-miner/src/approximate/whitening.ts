// Sentence vectors share a few strong directions. Under plain k-means those decide the cells, and what makes two
// sentences a pair hardly counts. Multiplying a centre by the inverse of the data's second moments evens them out.
import { forEachPaced, type WorkOptions } from '../pace.js';
import { type Matrix, rowCount, rowOf } from '../vectors.js';
import { sampleOf } from './sample.js';

const ROWS = 4096;
/** Added to each direction's variance, as a share of their mean, so that the weakest are not blown up into noise. */
const RIDGE = 0.5;

function dot(a: Float64Array, from: number, b: Float64Array, to: number, length: number): number {
  let [even, odd, i] = [0, 0, 0];
  for (; i + 1 < length; i += 2) {
    even += a[from + i] * b[to + i];
    odd += a[from + i + 1] * b[to + i + 1];
  }
  return even + odd + (i < length ? a[from + i] * b[to + i] : 0);
}

/** Gives a function that multiplies a vector, in place, by the inverse of the second moments of some unit rows. */
export async function whiteningOf(matrix: Matrix, { signal }: WorkOptions): Promise<(vector: Float64Array) => void> {
  const [size, rows] = [matrix.dimensions, sampleOf(rowCount(matrix), ROWS)];
  const [count, columns] = [rows.length, new Float64Array(size * rows.length)];
  for (const [i, row] of rows.entries()) {
    const vector = rowOf(matrix, row);
    for (let j = 0; j < size; j++) columns[j * count + i] = vector[j];
  }
  // Cholesky's factor, with its transpose above the diagonal.
  const factor = new Float64Array(size * size);
  await forEachPaced(size * size, { signal }, (at) => {
    const [i, j] = [Math.floor(at / size), at % size];
    if (j > i) return;
    const rest =
      dot(columns, i * count, columns, j * count, count) / count - dot(factor, i * size, factor, j * size, j);
    factor[at] = factor[j * size + i] = i === j ? Math.sqrt(rest + RIDGE / size) : rest / factor[j * size + j];
  });
  return (vector) => {
    for (let i = 0; i < size; i++) vector[i] = (vector[i] - dot(factor, i * size, vector, 0, i)) / factor[i * size + i];
    for (let i = size - 1; i >= 0; i--)
      vector[i] = (vector[i] - dot(factor, i * size + i + 1, vector, i + 1, size - i - 1)) / factor[i * size + i];
  };
}
