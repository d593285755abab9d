import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { readLines, readPairs, readSentences } from './index.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const textsIn = async (path, options) => (await readSentences(path, options)).map(({ text }) => text);
const sidesIn = async (path, options) => (await readPairs(path, options)).map(({ expert, lay }) => [expert, lay]);
const TEXTS = ['Give 5 µg, "as needed".', 'No dyspnea.'];
const CELL = '"Give 5 µg, ""as needed""."';

test.each([
  ['a.json', JSON.stringify(TEXTS)],
  [
    'a.json',
    JSON.stringify(
      TEXTS.map((Text) => ({ Text })),
      null,
      2,
    ),
  ],
  ['a.json', JSON.stringify({ version: 3, data: TEXTS.map((sentence) => ({ sentence })) })],
  ['a.json', JSON.stringify({ id: { 0: 7, 1: 8 }, text: { ...TEXTS } })],
  ['a.json', TEXTS.map((text) => JSON.stringify({ text })).join('\n')],
  ['piped', JSON.stringify(TEXTS.map((text) => ({ text })))],
  ['piped', `id,text\n1,${CELL}\n2,No dyspnea.`],
  ['a.txt', `${TEXTS.join('\r')}\r`],
  ['a.csv', Buffer.from(`\ufeffNotes, March\r\n\r\nID;TEXT\r\n1;${CELL}\r\n;\r\n2;No dyspnea.\r\n`, 'utf16le')],
  ['a.csv.gz', gzipSync(Buffer.from(`"Last, first",text\nx,${CELL}\ny,No dyspnea.\n`, 'latin1'))],
])('%s gives the same sentences and lines: case %#', async (name, content) => {
  expect(await textsIn(file(name, content))).toEqual(TEXTS);
  expect(await readLines(file(name, content))).toEqual(TEXTS);
});

test.each(['Text, images and video\nare kept.', '"Rest," she said\n"Now", he said', '[1] Smith, text\n{a}'])(
  '%j is plain text',
  async (content) => expect(await readLines(file('a.txt', content))).toEqual(content.split('\n')),
);

test('a column is chosen by name, or by number where there is no header', async () => {
  expect(await textsIn(file('a.csv', 'text,Body\nx,A fever.'), { column: 'BODY' })).toEqual(['A fever.']);
  expect(await textsIn(file('a.txt', '1\tA, b.\n2\tC.'), { column: '2' })).toEqual(['A, b.', 'C.']);
  expect(await sidesIn(file('a.csv', 'b,a\nFever.,Pyrexia.'), { columns: { expert: 'a', lay: 'b' } })).toEqual([
    [['Pyrexia.'], ['Fever.']],
  ]);
  await expect(textsIn(file('a.jsonl', '{"id":1,"body":"a"}'))).rejects.toThrow('choose the column: this has id, body');
  await expect(textsIn(file('a.csv', 'text,Text\na,b'))).rejects.toThrow('two columns are named text');
});

test('aligned lines keep their places and their spaces', async () => {
  expect(await readLines(file('a.txt', '\n a\u2028b \n\nc\n'))).toEqual(['', ' a\u2028b ', '', 'c']);
  expect(await readLines(file('a.csv', 'text\n"a\nb"\n""\nc'))).toEqual(['a b', '', 'c']);
  expect(await readLines(file('a.jsonl', '{"text":null}\n{"text":"c"}'))).toEqual(['', 'c']);
});

// Written by pyarrow, in row groups of two.
test.each(['snappy', 'zstd'])('Parquet in %s gives sentences, lines and pairs', async (codec) => {
  const path = fileURLToPath(new URL(`../../fixtures/${codec}.parquet`, import.meta.url));
  const bytes = readFileSync(path);
  expect(await readSentences(path)).toMatchObject([
    { text: TEXTS[0], line: 1 },
    { text: TEXTS[1], line: 3 },
  ]);
  expect(await readLines(file('a.parquet.gz', gzipSync(bytes)))).toEqual([TEXTS[0], '', TEXTS[1]]);
  expect((await sidesIn(path))[0]).toEqual([['Pyrexia.'], ['Fever.', 'A high temperature.']]);
  await expect(textsIn(path, { column: 'body' })).rejects.toThrow('Choose one of ID, Text, expert, lay');
  await expect(textsIn(file('cut.parquet', bytes.subarray(0, -20)))).rejects.toThrow('damaged or cut short');
});

test("PLABA's layout gives each sentence with its adaptations", async () => {
  const article = {
    Title: 'T',
    abstract: { 1: 'Pyrexia.', 2: 'See above.' },
    adaptations: { adaptation1: { 1: 'Fever.', 2: '' }, adaptation2: { 1: 'Heat.' } },
  };
  const path = file('data.json', JSON.stringify({ 1: { question: 'Why?', 123: article } }));
  expect(await sidesIn(path)).toEqual([[['Pyrexia.'], ['Fever.', 'Heat.']]]);
  expect(await readSentences(path, { style: 'lay' })).toMatchObject([
    { text: 'Fever.', doc: '123' },
    { text: 'Heat.' },
  ]);
  expect(await textsIn(path, { column: 'expert' })).toEqual(['Pyrexia.', 'See above.']);
});

test.each(['An emesis .\tBeing sick .\n', 'An emesis .\tBeing sick .\t0.4\n', '1.2\tAn emesis .\tBeing sick .\n'])(
  '%j is a pair without a header',
  async (content) => {
    expect(await sidesIn(file('pairs.tsv', content))).toEqual([[['An emesis .'], ['Being sick .']]]);
    expect(await textsIn(file('pairs.txt', content), { column: 'lay' })).toEqual(['Being sick .']);
  },
);

test('a long line and deep JSON are refused, and a JSON document may be one long line', async () => {
  await expect(textsIn(file('a.txt', `a\n${'b'.repeat(3e6)}`))).rejects.toThrow('line 2: the line is over 1,000,000');
  await expect(textsIn(file('a.csv', `text\n"a\n${'b\n'.repeat(2e6)}`))).rejects.toThrow(
    'line 2: a quote is never closed',
  );
  await expect(textsIn(file('a.jsonl', `{"text":"[[["}\n{"a":${'['.repeat(1e5)}`))).rejects.toThrow(
    'line 2: the JSON is nested over 64',
  );
  expect(
    await textsIn(file('a.json', JSON.stringify({ rows: Array(3e4).fill({ text: 'a'.repeat(50) }) }))),
  ).toHaveLength(3e4);
});
