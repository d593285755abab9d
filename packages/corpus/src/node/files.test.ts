import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { readJsonLines, readText, streamText, writeJsonLines, writeText } from './index.js';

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

async function streamed(content) {
  writeFileSync(at('long'), content);
  const pieces = [];
  for await (const piece of streamText(at('long'))) pieces.push(piece);
  return pieces;
}

test('a long text streams in pieces, in any encoding and gzipped or not', async () => {
  const text = 'naïve 5 µg\r\n'.repeat(60_000);
  for (const content of [
    text,
    gzipSync(`\uFEFF${text}`),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
  ]) {
    const pieces = await streamed(content);
    expect([pieces.join('') === text, pieces.length > 2]).toEqual([true, true]);
  }
  expect(await streamed('')).toEqual(['']);
  await expect(streamed(gzipSync(text).subarray(0, 900))).rejects.toThrow('long: the gzip data is cut short');
  await expect(streamed(Buffer.concat([Buffer.from(text), Buffer.from([0xff, 10])]))).rejects.toThrow(
    'line 60001: some bytes',
  );
});
