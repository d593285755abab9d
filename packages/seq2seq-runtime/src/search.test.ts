import { afterAll, expect, test } from 'vitest';
import { createSearch } from './index.js';

const search = await createSearch({ device: 'cpu', blockSize: 64 });
afterAll(() => search.dispose());

function rowsOf(length, spread, phase) {
  return Array.from({ length }, (_, row) => {
    const vector = Array.from(
      { length: 19 },
      (_, i) => Math.sin(i + (row % 2)) + spread * Math.sin((row + phase) ** 2 * (i + 1)),
    );
    return vector.map((value) => Math.fround(value / Math.hypot(...vector)));
  });
}

const matrixOf = (rows) => ({ data: Float32Array.from(rows.flat()), dimensions: 19 });

function bruteForce(from, to) {
  const cosine = (a, b) => Math.fround(a.reduce((sum, value, i) => sum + value * b[i], 0));
  const best = from.flatMap((row) =>
    to
      .map((other, index) => [index, cosine(row, other)])
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4),
  );
  return {
    k: Math.min(4, to.length),
    indices: Int32Array.from(best, ([index]) => index),
    cosines: Float32Array.from(best, ([, value]) => value),
  };
}

test.each([
  ['scattered vectors', 150, 131, 5],
  ['near-duplicates, far more than its spare candidates', 300, 257, 0.0003],
  ['duplicates', 70, 70, 0],
  ['a side with fewer than k rows', 2, 65, 1],
])('it equals brute force on %s', async (_, sources, targets, spread) => {
  const [source, target] = [rowsOf(sources, spread, 0.1), rowsOf(targets, spread, 0.7)];
  expect(await search(matrixOf(source), matrixOf(target), { k: 4 })).toEqual({
    forward: bruteForce(source, target),
    backward: bruteForce(target, source),
  });
});

test('it reports progress and can be aborted', async () => {
  const [stop, side] = [new AbortController(), matrixOf(rowsOf(100, 1, 0))];
  const onProgress = ({ done, total }) => stop.abort(new Error(`${done} of ${total}`));
  await expect(search(side, side, { k: 4, signal: stop.signal, onProgress })).rejects.toThrow('4096 of 10000');
});
