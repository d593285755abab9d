// FUZZ_RUNS=100000 runs these for longer.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CorpusError, decodeText, findBlocks, parsePairs, parseSentences } from '../index.js';
import { createRecordParser } from './parser.js';

const options = { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };
const name = fc.constantFrom('a.txt', 'a.csv', 'a.tsv', 'a.json', 'a.jsonl');
const PIECES = [
  'text',
  'expert',
  'lay',
  '"text"',
  '"label"',
  '"concepts"',
  '"range"',
  'null',
  '0',
  'é',
  'a b',
  '\r\n',
  ...'",;\t\n\r{}[]: \\#|`',
];
const junk = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(''));
const field = fc.constantFrom(
  'text',
  'label',
  'style',
  'doc',
  'concepts',
  'range',
  'term',
  'cui',
  'expert',
  'lay',
  'abstract',
  'adaptations',
  'toString',
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, 0, 1, 'a b', '', true),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(field, tie('json'), { maxKeys: 4 }),
  ),
}));

test('any input is read, or refused with an error that names the file', () => {
  const content = fc.oneof(
    junk,
    json.map((value) => JSON.stringify(value)),
    fc.uint8Array(),
  );
  fc.assert(
    fc.property(content, name, (input, file) => {
      for (const parse of [parseSentences, parsePairs, (text) => findBlocks(text)]) {
        try {
          expect(parse(typeof input === 'string' ? input : decodeText(input, file), { file })).toBeInstanceOf(Array);
        } catch (error) {
          if (!(error instanceof CorpusError)) throw error;
          expect(error.file).toBe(file);
        }
      }
    }),
    options,
  );
});

test('what a spreadsheet or a script writes comes back, wherever the stream is cut', () => {
  const cell = fc
    .array(fc.constantFrom('a', 'é ', ',', ';', '\n', '"', '{'), { maxLength: 6 })
    .map((pieces) => `x${pieces.join('')}`);
  const quote = (text) => (/[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const table = (delimiter) => (texts) =>
    [`id${delimiter}text`, ...texts.map((text, i) => i + delimiter + quote(text))].join('\r\n');
  const writers = [
    ['a.csv', table(',')],
    ['a.csv', table(';')],
    ['a.tsv', table('\t')],
    ['a.txt', (texts) => texts.map((text) => JSON.stringify({ text })).join('\n')],
    [
      'a.json',
      (texts) =>
        JSON.stringify(
          texts.map((text) => ({ text })),
          null,
          1,
        ),
    ],
  ];
  fc.assert(
    fc.property(
      fc.array(cell, { minLength: 1, maxLength: 40, size: 'max' }),
      fc.constantFrom(...writers),
      fc.integer({ min: 1, max: 60 }),
      (texts, [file, write], size) => {
        const [parser, content, records] = [createRecordParser({ file, names: ['text'] }), write(texts), []];
        for (let at = 0; at < content.length; at += size)
          records.push(...parser.push(content.slice(at, at + size), false));
        expect([...records, ...parser.push('', true)].map(({ fields }) => fields.text)).toEqual(texts);
      },
    ),
    options,
  );
});
