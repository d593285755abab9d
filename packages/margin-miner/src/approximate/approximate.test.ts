import { expect, test } from 'vitest';
import { approximateSearch, exactSearch, minePairs } from '../index.js';
import { approximateSearch as onThreads } from '../node/index.js';
import { cosineOf, rowOf } from '../vectors.js';
import { settingsFor } from './settings.js';

/** Rows around shared topics. The first `paired` of each side are near copies of each other. */
function sides(rows, paired, dimensions = 40) {
  let state = 7;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647 - 0.5;
  };
  const near = (centre, spread) => centre.map((value) => value + spread * random());
  const topics = Array.from({ length: 60 }, () => near(Array(dimensions).fill(0.2), 1));
  const fresh = (_, row) => near(topics[row % topics.length], 0.9);
  const source = Array.from({ length: rows }, fresh);
  const target = source.map((vector, row) => (row < paired ? near(vector, 0.3) : fresh(vector, row)));
  return [source, target].map((all) => ({
    data: Float32Array.from(all.flatMap((vector) => vector.map((value) => value / Math.hypot(...vector)))),
    dimensions,
  }));
}

const [source, target] = sides(3000, 600);
const exact = await exactSearch(source, target, { k: 4 });

test('it finds the planted pairs with a small share of the comparisons, and knows its recall', async () => {
  let report = {};
  const search = approximateSearch({ cells: 400, probes: 2, onReport: (heard) => (report = heard) });
  const { forward } = await search(source, target, { k: 4 });
  const found = exact.forward.indices.filter((index, i) =>
    forward.indices.subarray(i - (i % 4), i - (i % 4) + 4).includes(index),
  );
  expect(report).toMatchObject({ cells: 400, probes: 2, sample: 1000 });
  expect(report.compared).toBeLessThan(0.1);
  expect(report.recall).toBeLessThan(0.95);
  expect(Math.abs(report.recall - found.length / exact.forward.indices.length)).toBeLessThan(0.03);
  const pairs = await minePairs(source, target, { search });
  expect(pairs.filter(({ sourceIndex, targetIndex }) => sourceIndex === targetIndex).length).toBeGreaterThan(570);
});

test('a neighbour is listed once, best first, with its exact cosine', async () => {
  const { backward } = await approximateSearch({ cells: 100, probes: 5 })(source, target, { k: 4 });
  for (let row = 0; row < 3000; row += 7) {
    const indices = [...backward.indices.subarray(4 * row, 4 * row + 4)];
    const cosines = indices.map((index) => cosineOf(rowOf(source, index), rowOf(target, row)));
    expect(new Set(indices).size).toBe(4);
    expect([...backward.cosines.subarray(4 * row, 4 * row + 4)]).toEqual(cosines.toSorted((a, b) => b - a));
  }
});

test('threads give the same neighbours, and progress ends at its total', async () => {
  const [from, to] = sides(9000, 100, 128);
  const [settings, seen] = [{ cells: 40, probes: 4 }, []];
  const threaded = await onThreads({ ...settings, threads: 2 })(from, to, {
    k: 3,
    onProgress: (one) => seen.push(one),
  });
  expect(threaded).toEqual(await approximateSearch(settings)(from, to, { k: 3 }));
  expect(seen.at(-1).total * 128).toBeGreaterThan(4.1e9); // Enough work for two threads.
  expect(seen.at(-1).done).toBe(seen.at(-1).total);
});

test.each([
  ['the data is small', {}],
  ['the cells would not save time', { cells: 8, probes: 6 }],
])('it is exact where %s, and says so', async (_, settings) => {
  const reports = [];
  const search = approximateSearch({ ...settings, onReport: (report) => reports.push(report) });
  expect(await search(source, target, { k: 4 })).toEqual(exact);
  expect(reports).toEqual([expect.objectContaining({ cells: 1, recall: 1, sample: 0 })]);
});

test('larger data gets a smaller share of the comparisons, and a tiny side gets no index', () => {
  const shares = [3e4, 2e5, 1e6, 1e7]
    .map((rows) => settingsFor(rows, rows, {}))
    .map(({ cells, probes }) => probes ** 2 / cells);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(settingsFor(500, 1e7, {})).toBeUndefined();
  expect(() => approximateSearch({ probes: 0 })).toThrow('probes is 0');
});
