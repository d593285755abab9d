import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { readJsonLines, readText, writeJsonLines, writeText } from './index.js';

let folder = '';
const at = (name) => join(folder, name);
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'kba-'));
  return () => rmSync(folder, { recursive: true });
});

test('gzip is read whatever the file is called, and a cut one is named', async () => {
  writeFileSync(at('a'), gzipSync('edema'));
  writeFileSync(at('cut'), gzipSync('edema').subarray(0, 14));
  expect(await readText(at('a'))).toBe('edema');
  await expect(readText(at('cut'))).rejects.toThrow('cut: the gzip data is cut short');
});

test('a missing file and a folder are named', async () => {
  await expect(readText(at('none'))).rejects.toThrow('none: there is no such file');
  await expect(writeText(folder, 'a')).rejects.toThrow('this is a folder');
});

test('a write that fails half-way leaves the earlier file and nothing else', async () => {
  function* failing() {
    yield 'x'.repeat(200_000);
    throw new Error('half-way');
  }
  await writeText(at('out'), 'earlier');
  await expect(writeText(at('out'), failing())).rejects.toThrow('half-way');
  expect(readFileSync(at('out'), 'utf8')).toBe('earlier');
  expect(readdirSync(folder)).toEqual(['out']);
});

test.skipIf(process.platform === 'win32')('a private file stays private, and a link stays a link', async () => {
  writeFileSync(at('note'), 'a', { mode: 0o600 });
  symlinkSync(at('note'), at('link'));
  await writeText(at('link'), 'b');
  expect([readFileSync(at('note'), 'utf8'), statSync(at('note')).mode & 0o777]).toEqual(['b', 0o600]);
});

test('JSON Lines survive a round trip over many chunks', async () => {
  const records = Array.from({ length: 9000 }, (_, i) => ({ text: `µ\u2028≥\n${i}` }));
  await writeJsonLines(at('deep/a.jsonl'), records);
  expect(await readJsonLines(at('deep/a.jsonl'))).toEqual(records);
});
