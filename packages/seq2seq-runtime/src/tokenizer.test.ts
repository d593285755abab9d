import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createWordPiece, loadTokenizer, SPECIAL_TOKENS } from './index.js';

const letters = [...'abcdefghijklmnopqrstuvwxyz0123456789'];
const vocabulary = [
  ...Object.values(SPECIAL_TOKENS),
  ...".,;()[]/-'<%",
  ...letters,
  ...letters.map((c) => `##${c}`),
  'give',
  '##ing',
];
const tokenizer = createWordPiece(vocabulary, { lowercase: true });
const rewritten = (source, output) => tokenizer.decode(tokenizer.encode(output), source);

test('takes the longest piece first', () => {
  expect(tokenizer.encode('Give aing [MASK]').map((id) => vocabulary[id])).toEqual(['give', 'a', '##ing', '[MASK]']);
});

test('an end token in a text stays text', () => {
  expect(tokenizer.encode('a [SEP] b')).not.toContain(tokenizer.special.end);
});

test('a copy comes back byte for byte', () => {
  const word = fc.constantFrom(
    'Give',
    '0.5',
    'mg/kg;',
    '(HIV‐1)',
    '≥10⁹',
    'µg',
    "don't",
    'Ménière',
    '<',
    '.',
    '- 5',
    '1, 000',
    '肺炎',
    'pH',
  );
  const text = fc
    .array(fc.tuple(word, fc.constantFrom(' ', '  ', '\n', '')), { minLength: 1 })
    .map((parts) => parts.flat().join('').trim());
  fc.assert(
    fc.property(text, (source) => rewritten(source, source) === source),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    'Dyspnea on 0.5 mg/kg (≥ 3 µg).',
    'shortness of breath on 0 . 5 mg / kg ( ≥ 3 µg ) .',
    'Shortness of breath on 0.5 mg/kg (≥ 3 µg).',
  ],
  ['Pain (edema), HIV.', 'the pain ( swelling ) , hiv .', 'The pain (swelling), HIV.'],
  ['no edema .', 'no swelling .', 'no swelling .'],
  ['', "it ' s 2 . 5 % ( x - ray ) .", "it's 2.5% (x-ray)."],
])('a rewrite of %j takes its surface from it', (source, output, expected) => {
  expect(rewritten(source, output)).toBe(expected);
});

test('a folder may hold tokenizer.json, or vocab.txt alone', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'kba-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const idsWith = async (options) => (await loadTokenizer(folder, options)).encode('Give');
  await expect(idsWith()).rejects.toThrow('has no tokenizer.json or vocab.txt');
  writeFileSync(join(folder, 'vocab.txt'), `${vocabulary.join('\r\n')}\r\n`);
  expect(await idsWith()).toEqual([vocabulary.indexOf('give')]);
  expect(await idsWith({ lowercase: false })).toEqual([tokenizer.special.unknown]);
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer));
  expect(await idsWith()).toEqual([vocabulary.indexOf('give')]);
  writeFileSync(join(folder, 'tokenizer.json'), '{"model":{"type":"Unigram"}}');
  await expect(idsWith()).rejects.toThrow('not a WordPiece tokenizer');
});
