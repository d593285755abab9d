import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cachedSearch, embedToFile, exactSearch, minePairs, parseVectors } from './index.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Vectors of a few ones, so that many margins are equal. */
function sparse(rows, seed, dimensions = 256) {
  const data = new Float32Array(rows * dimensions);
  for (let i = 0, state = seed; i < 6 * rows; i++) {
    state = (state * 48_271) % 2_147_483_647;
    data[Math.floor(i / 6) * dimensions + (state % dimensions)] = 1;
  }
  return { data, dimensions };
}

const [larger, smaller] = [sparse(6001, 1), sparse(4003, 2)];

test('equal margins keep one order, whatever the thread count', async () => {
  const mine = (threads) => minePairs(larger, smaller, { threads, threshold: 0 });
  const pairs = await mine(1);
  expect(new Set(pairs.map(({ margin }) => margin)).size).toBeLessThan(pairs.length / 4);
  expect(await mine(2)).toEqual(pairs);
  expect(await mine(3)).toEqual(pairs);
});

test.each([1, 2])('on %i threads progress reaches its total, and a timer can abort the search', async (threads) => {
  let last = {};
  await minePairs(smaller, larger, { threads, onProgress: (progress) => (last = progress) });
  expect(last).toEqual({ phase: 'search', done: 6001 * 4003, total: 6001 * 4003 });

  const stop = new AbortController();
  const onProgress = (progress) => {
    last = progress;
    if (progress.phase === 'search') setTimeout(() => stop.abort(new Error('enough')));
  };
  await expect(
    minePairs(sparse(40_000, 3), sparse(40_000, 4), { threads, onProgress, signal: stop.signal }),
  ).rejects.toThrow('enough');
  expect(last.done).toBeLessThan(last.total / 2);
});

test('a cached search runs again only for other vectors, another k, or a damaged file', async () => {
  let searches = 0;
  const cache = join(folder, 'cache');
  const search = cachedSearch((...input) => ++searches && exactSearch(...input), cache);
  const mine = (options, seed = 2) => minePairs(sparse(3, 1), sparse(50, seed), { search, threshold: 0, ...options });
  const first = await mine();
  await mine({ retrieval: 'backward', margin: 'distance' });
  expect([await mine(), searches]).toEqual([first, 1]);
  truncateSync(join(cache, readdirSync(cache)[0]), 9);
  expect([await mine(), searches]).toEqual([first, 2]);
  await mine({ k: 2 });
  await mine({}, 3);
  expect(searches).toBe(4);
});

const TEXTS = Array.from({ length: 5000 }, (_, i) => 'x'.repeat((i * 7) % 90));
const vectorOf = ({ length }) => [Math.cos(length), Math.sin(length)];

test.each([
  ['a.npy', 'float32'],
  ['b.npy', 'float16'],
  ['c.emb', 'float16'],
])('%s is written in the order of the texts, though they are embedded by length', async (name, type) => {
  const lengths = [];
  const embed = async (texts) => lengths.push(texts[0].length) && texts.map(vectorOf);
  await embedToFile(TEXTS, join(folder, name), { embed, type });
  expect(lengths.slice(1)).toEqual([89, 53, 16]);
  const { data } = parseVectors(readFileSync(join(folder, name)), { type, dimensions: 2 });
  expect([...data]).toEqual(
    TEXTS.flatMap((text) => (text ? vectorOf(text) : [0, 0])).map((value) => expect.closeTo(value, 3)),
  );
});

test('a failed job leaves no output and resumes, unless its texts have changed', async () => {
  const path = join(folder, 'resumed.npy');
  const embed = async (texts) => texts.map(vectorOf);
  const failing = (texts) => (texts[0].length === 16 ? Promise.reject(new Error('killed')) : embed(texts));
  await expect(embedToFile(TEXTS, path, { embed: failing })).rejects.toThrow('killed');
  expect(existsSync(path)).toBe(false);
  expect(await embedToFile(TEXTS, path, { embed })).toEqual({ rows: 5000, dimensions: 2, resumed: 4096 });
  await embedToFile(TEXTS, join(folder, 'whole.npy'), { embed });
  expect(readFileSync(path).equals(readFileSync(join(folder, 'whole.npy')))).toBe(true);
  expect(readdirSync(folder).filter((name) => name.startsWith('resumed'))).toEqual(['resumed.npy']);

  await expect(embedToFile(TEXTS, path, { embed: failing })).rejects.toThrow('killed');
  expect(await embedToFile(TEXTS.with(9, 'y'), path, { embed })).toMatchObject({ resumed: 0 });
});
