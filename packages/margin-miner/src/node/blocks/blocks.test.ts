import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { encodeValues, npyHeader } from '../../vector-files.js';
import {
  approximateSearch,
  createBlockMiner,
  createJobWorker,
  createMiner,
  lexicalEmbedder,
  WORK_FOLDER,
} from '../index.js';
import { planBlocks } from './plan-blocks.js';

const root = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(root, { recursive: true }));
const fresh = () => mkdtempSync(join(root, 'work-'));

/** Sentences of made-up words, with repeats, blanks, and lines that have no word and so no vector. */
function corpus(length, seed) {
  let state = seed;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return `wé${(state % 300).toString(26)}x`;
  };
  const texts = Array.from({ length }, () => Array.from({ length: 5 }, word).join(' '));
  return texts.map((text, i) =>
    i % 97 === 5 ? texts[i - 3] : i % 501 === 0 ? '' : i % 1013 === 0 ? '…'.repeat(i / 1013) : text,
  );
}

const [sources, targets] = [corpus(9000, 1), corpus(4700, 2)];
const embed = lexicalEmbedder({ dimensions: 32 });
const inBlocks = (options) =>
  createBlockMiner(
    { texts: sources },
    { texts: targets },
    { folder: fresh(), openEmbedder: () => embed, threads: 1, ...options },
  );
const inMemory = await createMiner(sources, targets, { embed });
const pairs = await inMemory.mine({ threshold: 1 });

test('blocks give what memory gives, in every mode', async () => {
  const miner = await inBlocks();
  const given = {
    pairs: [
      [5, 4200],
      [0, 1],
      [8999, 1013],
      [4500, 4699],
    ],
  };
  expect(pairs.length).toBeGreaterThan(1000);
  expect(miner.threshold).toBe(inMemory.threshold);
  expect(await miner.mine({ threshold: 1 })).toEqual(pairs);
  expect(await miner.mine({ threshold: 1, dropSimilar: 0.5, maxLengthRatio: 1.05 })).toEqual(
    await inMemory.mine({ threshold: 1, dropSimilar: 0.5, maxLengthRatio: 1.05 }),
  );
  expect(await miner.search()).toEqual(await inMemory.search());
  expect(await miner.score(given)).toEqual(await inMemory.score(given));
});

test('so does the approximate index, with the same report', async () => {
  const reports = [];
  const settings = { cells: 120, probes: 3, onReport: (report) => reports.push(report) };
  const wanted = await (await createMiner(sources, targets, { embed, search: approximateSearch(settings) })).mine({
    threshold: 1,
  });
  expect(await (await inBlocks({ index: 'approximate', ...settings })).mine({ threshold: 1 })).toEqual(wanted);
  expect(wanted).not.toEqual(pairs);
  expect(reports[1]).toEqual(reports[0]);
});

test('a job that was stopped goes on, and a damaged file is named', async () => {
  const [folder, stop, seen] = [fresh(), new AbortController(), []];
  const onProgress = ({ phase, done }) => phase === 'search' && done === 2 && stop.abort();
  await expect(inBlocks({ folder, signal: stop.signal, onProgress })).rejects.toThrow('aborted');
  const miner = await inBlocks({ folder, onProgress: (progress) => seen.push(progress) });
  expect(seen).toContainEqual({ phase: 'embed', done: 5, total: 5, resumed: 5 });
  expect(seen.at(-1)).toEqual({ phase: 'search', done: 6, total: 6, resumed: 2 });
  expect(await miner.mine({ threshold: 1 })).toEqual(pairs);

  const name = readdirSync(join(folder, WORK_FOLDER)).find((file) => file.endsWith('.neighbours'));
  truncateSync(join(folder, WORK_FOLDER, name), 500);
  await expect(inBlocks({ folder })).rejects.toThrow(`${name} is damaged. Delete it`);
});

const rowsOf = (length, seed) =>
  Array.from({ length }, (_, row) =>
    [0, 1, 2].map((i) => (row % 50 === 9 ? 0 : Math.round(99 * Math.sin(seed * row + i * row * row)))),
  );

test.each([
  ['a.npy', 'float32', false],
  ['b.npy', 'float32', true],
  ['c.bin', 'float16', false],
])('vectors alone are read from %s in %s, by column: %s', async (name, type, byColumn) => {
  const sides = [rowsOf(4300, 1), rowsOf(300, 2)];
  const [source, target] = sides.map((rows, side) => {
    const header = name.endsWith('.npy') ? Buffer.from(npyHeader(rows.length, 3, type)) : Buffer.alloc(0);
    if (byColumn) header.write('True ', header.indexOf('False'));
    const values = byColumn ? [0, 1, 2].flatMap((i) => rows.map((row) => row[i])) : rows.flat();
    writeFileSync(join(root, side + name), Buffer.concat([header, encodeValues(values, type)]));
    return { vectors: { path: join(root, side + name), dimensions: 3, type } };
  });
  const miner = await createBlockMiner(source, target, { folder: fresh() });
  expect(await miner.search()).toEqual(await (await createMiner(...sides)).search());
  await expect(createBlockMiner({ ...source, texts: ['a', 'b'] }, target, { folder: fresh() })).rejects.toThrow(
    'holds 4300 rows, but there are 2 source sentences',
  );
});

test('an empty side gives no pairs', async () => {
  const miner = await createBlockMiner(
    { texts: ['', ' '] },
    { texts: ['A fever.'] },
    { folder: fresh(), index: 'approximate' },
  );
  expect([await miner.mine(), await miner.search()]).toEqual([[], [undefined, undefined]]);
});

test('two blocks fit the budget, and one that is too small says what would do', async () => {
  const shards = Array.from({ length: 2500 }, (_, i) => ({ name: String(i), rows: 4096 }));
  const side = { shards, rows: { length: 2500 * 4096 }, vectors: { dimensions: 1024 } };
  const [blocks] = planBlocks([side, side], { memory: 4 * 2 ** 30, k: 4, threads: 2 });
  expect(Math.max(...blocks.map(({ rows }) => rows)) * 2 * 4096).toBeLessThan(2 * 2 ** 30);
  expect(blocks.flatMap((block) => block.shards)).toEqual(shards.map(({ name }) => name));
  await expect(inBlocks({ memory: 2 ** 20 })).rejects.toThrow(/1 MB is too small.*at least \d+ MB/);
});

test('a worker reaches nothing outside its folder', async () => {
  const [folder, outside] = [fresh(), fresh()];
  const [work, name] = [createJobWorker({ folder }), (kind) => `${'a'.repeat(32)}.${kind}`];
  const job = {
    version: 1,
    type: 'search',
    source: [name('vectors')],
    target: [name('vectors')],
    k: 1,
    room: 0,
    output: name('neighbours'),
  };
  writeFileSync(join(outside, 'other'), 'x'.repeat(99));
  await expect(work({ ...job, output: '../out.neighbours' })).rejects.toThrow('is not the name of a file in');
  await expect(work({ ...job, source: [join(outside, 'other')] })).rejects.toThrow('is not the name of a file in');
  await expect(work({ ...job, version: 2 })).rejects.toThrow('Run one release of kba everywhere');
  symlinkSync(join(outside, 'other'), join(folder, WORK_FOLDER, name('vectors')));
  await expect(work(job)).rejects.toThrow('is damaged');
  mkdirSync(join(folder, 'linked'));
  symlinkSync(outside, join(folder, 'linked', WORK_FOLDER));
  await expect(createJobWorker({ folder: join(folder, 'linked') })(job)).rejects.toThrow('is a link');
  expect(readdirSync(outside)).toEqual(['other']);
});
