import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readPairs } from './index.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return readPairs(join(folder, Object.keys(files)[0]));
}

const pairs = [
  { line: 1, expert: ['" It is arduous , she said .'], lay: ['It is hard .'] },
  { line: 3, expert: ['Rain persisted .'], lay: ['It kept raining .'] },
];

test("Newsela's aligned sentences are read, with their stray quotes", async () => {
  const rows = pairs.map(({ expert, lay }) => `DOC1\tV0\tV3\t${expert}\t${lay}\r\n`);
  expect(await read({ 'aligned.sents.txt': `\uFEFF${rows.join('\r\n')}` })).toEqual(pairs);
  await expect(read({ 'a.txt': `${rows[0]}DOC1\tV0\tV1\tAlone .` })).rejects.toThrow(
    'a.txt, line 2: the row has 4 cells',
  );
});

test('a .src file is read beside its .dst file', async () => {
  const [src, dst] = ['expert', 'lay'].map((side) => pairs.map((pair) => pair[side]).join('\n\n'));
  expect(await read({ 'a.src': src, 'a.dst': `${dst}\n\n` })).toEqual(pairs);
});

test.each([
  [{ 'b.src': 'a\nb\n', 'b.dst': 'a\n' }, /b.dst: it has 1 lines, but .*b.src has 2/],
  [{ 'c.src': 'a\nb\nc', 'c.dst': 'a\n\nc' }, /c.dst, line 2: the lay text is missing/],
  [{ 'd.src': 'a' }, /d.dst: there is no such file/],
])('%j cannot slip out of step', async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});
