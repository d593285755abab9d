// The whole miner against the definitions, written out in float64.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactSearch, hasRelaxedSimd, minePairs } from './index.js';

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (vector, norm = Math.hypot(...vector)) => vector.map((value) => value / norm);
const matrixOf = (rows) => ({ data: Float32Array.from(rows.flat()), dimensions: rows[0].length });

function sidesOf({ sources, targets, dimensions, spread, seed, power = 1 }) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state / 2 ** 30 - 1) ** power; // A high power leaves a few large values, which quantise worst.
  };
  const centres = Array.from({ length: 3 }, () => Array.from({ length: dimensions }, random));
  return [sources, targets].map((length) =>
    Array.from({ length }, (_, i) => unit(centres[i % 3].map((value) => value + spread * random()))),
  );
}

function expectExact(lists, from, to, k) {
  expect(lists.k).toBe(Math.min(k, to.length));
  let worst = 0;
  for (const [i, row] of from.entries()) {
    const cosines = Float64Array.from(to, (other) => dot(row, other));
    const best = cosines.toSorted().reverse();
    const found = lists.indices.subarray(i * lists.k, (i + 1) * lists.k);
    expect(new Set(found).size).toBe(lists.k);
    for (const [rank, index] of found.entries())
      worst = Math.max(
        worst,
        Math.abs(cosines[index] - best[rank]),
        Math.abs(lists.cosines[i * lists.k + rank] - best[rank]),
      );
  }
  expect(worst).toBeLessThan(1e-6);
}

async function checkSearch(shape) {
  const [source, target] = sidesOf(shape);
  const { forward, backward } = await exactSearch(matrixOf(source), matrixOf(target), shape);
  expectExact(forward, source, target, shape.k);
  expectExact(backward, target, source, shape.k);
}

const [count, seed] = [fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 1e9 })];

test('neighbours are exact on scattered, clustered, near-duplicate and duplicate vectors', async () => {
  const shapes = fc.record({
    sources: count,
    targets: count,
    dimensions: fc.constantFrom(1, 2, 3, 7, 17, 33, 384, 1025),
    k: fc.integer({ min: 1, max: 6 }),
    spread: fc.constantFrom(100, 0.1, 0.005, 0.0005, 0),
    power: fc.constantFrom(1, 15),
    seed,
  });
  await fc.assert(fc.asyncProperty(shapes, checkSearch), { seed: 1, numRuns: 200 });
});

test('neighbours are exact across blocks, also when the screen changes on the way', async () => {
  await checkSearch({ sources: 530, targets: 4110, dimensions: 5, k: 4, spread: 1, seed: 1 });
  await checkSearch({ sources: 5200, targets: 90, dimensions: 9, k: 4, spread: 0.01, seed: 2 });
});

test('neighbours with equal cosines go by index', async () => {
  const same = (length) => matrixOf(Array.from({ length }, () => [1]));
  expect([...(await exactSearch(same(1), same(40), { k: 3 })).forward.indices]).toEqual([0, 1, 2]);
});

const FLAG = '--experimental-wasm-relaxed-simd';

test('the relaxed kernel is used where the engine has it', () => {
  expect(hasRelaxedSimd()).toBe(process.execArgv.includes(FLAG) || Number.parseInt(process.versions.node, 10) > 20);
});

function mineByDefinition(sources, targets, { k, margin, retrieval, threshold }) {
  const nearest = (from, to) =>
    from.map((row) =>
      to
        .map((other, index) => ({ index, cosine: dot(row, other) }))
        .sort((a, b) => b.cosine - a.cosine)
        .slice(0, k),
    );
  const [ahead, back] = [nearest(sources, targets), nearest(targets, sources)];
  const mean = (list) => list.reduce((sum, { cosine }) => sum + cosine, 0) / list.length;
  const pair = (i, j) => {
    const [cosine, usual] = [dot(sources[i], targets[j]), (mean(ahead[i]) + mean(back[j])) / 2];
    return {
      i,
      j,
      margin: { ratio: usual > 0 ? cosine / usual : -Infinity, distance: cosine - usual, absolute: cosine }[margin],
    };
  };
  const ranked = (pairs) => pairs.toSorted((a, b) => b.margin - a.margin);
  const forward = ahead.map((list, i) => ranked(list.map(({ index }) => pair(i, index)))[0]);
  const backward = back.map((list, j) => ranked(list.map(({ index }) => pair(index, j)))[0]);
  const max = [];
  for (const next of ranked([...forward, ...backward]))
    if (!max.some(({ i, j }) => i === next.i || j === next.j)) max.push(next);
  const intersect = forward.filter(({ i, j }) => backward[j].i === i);
  return ranked({ forward, backward, max, intersect }[retrieval]).filter((found) => found.margin > threshold);
}

test('every margin and strategy gives the pairs of its definition', async () => {
  const cases = fc.record({
    sources: count,
    targets: count,
    dimensions: fc.constantFrom(5, 16, 47),
    spread: fc.constantFrom(0.5, 5),
    seed,
    k: fc.integer({ min: 2, max: 6 }),
    margin: fc.constantFrom('ratio', 'distance', 'absolute'),
    retrieval: fc.constantFrom('max', 'intersect', 'forward', 'backward'),
    threshold: fc.constantFrom(-9, 0.05, 1.05),
  });
  const byRows = (pairs) => pairs.toSorted((a, b) => a.i - b.i || a.j - b.j);
  const check = async (options) => {
    const [sources, targets] = sidesOf(options);
    const pairs = (await minePairs(sources, targets, options)).map(({ sourceIndex: i, targetIndex: j, margin }) => ({
      i,
      j,
      margin,
    }));
    expect(pairs).toEqual(pairs.toSorted((a, b) => b.margin - a.margin));
    const expected = mineByDefinition(sources, targets, options);
    expect(byRows(pairs)).toEqual(
      byRows(expected).map((pair) => ({ ...pair, margin: expect.closeTo(pair.margin, 4) })),
    );
  };
  await fc.assert(fc.asyncProperty(cases, check), { seed: 1, numRuns: 200 });
});
