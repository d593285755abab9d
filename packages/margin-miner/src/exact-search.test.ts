import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactSearch } from './index.js';
import { rowsOf, unitRows } from './vectors.js';

function vectorsAround(centres, count, spread, random) {
  const rows = Array.from({ length: count }, (_, i) =>
    centres[i % centres.length].map((value) => value + spread * random()),
  );
  return unitRows(rows, String).matrix;
}

function expectExact(lists, from, to, k) {
  expect(lists.k).toBe(Math.min(k, rowsOf(to).length));
  let worst = 0;
  for (const [i, row] of rowsOf(from).entries()) {
    const cosines = rowsOf(to).map((other) => other.reduce((sum, value, d) => sum + value * row[d], 0));
    const best = cosines.toSorted((a, b) => b - a);
    const found = lists.indices.subarray(i * lists.k, (i + 1) * lists.k);
    expect(new Set(found).size).toBe(lists.k);
    for (const [rank, index] of found.entries()) {
      worst = Math.max(
        worst,
        Math.abs(cosines[index] - best[rank]),
        Math.abs(lists.cosines[i * lists.k + rank] - best[rank]),
      );
    }
  }
  expect(worst).toBeLessThan(1e-6);
}

async function check({ sources, targets, dimensions, k, spread, seed }) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
  const centres = Array.from({ length: 3 }, () => Array.from({ length: dimensions }, random));
  const [source, target] = [sources, targets].map((count) => vectorsAround(centres, count, spread, random));
  const { forward, backward } = await exactSearch(source, target, { k });
  expectExact(forward, source, target, k);
  expectExact(backward, target, source, k);
}

test('equals brute force in float64 on scattered, clustered, near-duplicate and duplicate vectors', async () => {
  const cases = fc.record({
    sources: fc.integer({ min: 1, max: 50 }),
    targets: fc.integer({ min: 1, max: 50 }),
    dimensions: fc.constantFrom(1, 2, 3, 7, 33, 384),
    k: fc.integer({ min: 1, max: 6 }),
    spread: fc.constantFrom(100, 0.1, 0.005, 0),
    seed: fc.integer({ min: 1, max: 1e9 }),
  });
  await fc.assert(fc.asyncProperty(cases, check), { seed: 1, numRuns: 200 });
});

test('stays exact across blocks', async () => {
  await check({ sources: 530, targets: 4110, dimensions: 5, k: 4, spread: 1, seed: 1 });
});

test('equal cosines go to the lower index', async () => {
  const same = (count) => ({ data: new Float32Array(count).fill(1), dimensions: 1 });
  expect([...(await exactSearch(same(1), same(20), { k: 3 })).forward.indices]).toEqual([0, 1, 2]);
});
