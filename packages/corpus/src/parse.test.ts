import { describe, expect, test } from 'vitest';
import { decodeText, parsePairs, parseSentences, splitSentences } from './index.js';

const jsonLines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

describe('decodeText', () => {
  const text = '5 µg “daily”';
  test.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16 with a mark', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16 without one', Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('5 \xb5g \x93daily\x94', 'latin1')],
  ])('reads %s', (_, bytes) => {
    expect(decodeText(bytes)).toBe(text);
  });

  test('refuses damaged UTF-8 and binary files', () => {
    expect(() => decodeText(Buffer.from([...Buffer.from('µg\n'), 0xff]), 'a.txt')).toThrow('a.txt, line 2: some bytes');
    expect(() => decodeText(Buffer.from('PK\x03\x04\0\0'), 'a.docx')).toThrow('not a text file');
  });
});

describe('parseSentences', () => {
  const texts = ['"Rest," she said; then, sleep.', 'Text'];
  test.each([
    ['a.txt', `${texts[0]}\r\n\r\n${texts[1]}`],
    ['a.tsv', `doc\ttext\n1\t${texts[0]}\n2\tText\n`],
    ['a.csv', 'Export of Monday\n\nDoc;Sentence\n1;"""Rest,"" she said; then,\nsleep."\n;\n2;Text\n'],
    ['a.txt', jsonLines({ text: texts[0] }, { text: ' ' }, { Text: 'Text' })],
  ])('reads %s: %j', (file, content) => {
    expect(parseSentences(content, { file }).map(({ text }) => text)).toEqual(texts);
  });

  test("a spreadsheet's quoted tab or line break is one cell, and quotes in raw TSV never join rows", () => {
    const read = (rows) => parseSentences(`doc\ttext\n${rows}`, { file: 'a.tsv' }).map(({ text }) => text);
    expect(read('1\t"a\tb"\n2\t"c\nd"\n')).toEqual(['a b', 'c d']);
    expect(read('1\t"Rest.\n2\tThen walk."\n')).toEqual(['"Rest.', 'Then walk."']);
  });

  test('a file of both styles is not taken for one', () => {
    const content = jsonLines({ text: 'a', label: 1, concepts: [] });
    expect(() => parseSentences(content, { style: 'expert' })).toThrow('line 1: the sentence is labelled lay');
  });

  test('a sentence with commas is never a header, and line numbers count blank lines', () => {
    expect(parseSentences('text, sentence\n\nnext', { file: 'a.txt' })).toEqual([
      { text: 'text, sentence', line: 1 },
      { text: 'next', line: 3 },
    ]);
  });

  test.each([4, 3])("MSD's word ranges become offsets, with the end at %i", (end) => {
    const concepts = [{ range: [2, end], term: 'heart attack', cui: ['C1', 'C2'] }];
    const [sentence] = parseSentences(jsonLines({ text: 'After a heart attack , rest .', label: 1, concepts }), {
      file: 'train.txt',
    });
    expect(sentence.style).toBe('lay');
    expect(sentence.mentions).toEqual(['C1', 'C2'].map((concept) => ({ concept, start: 8, end: 20 })));
  });

  test.each([
    [
      'a.txt',
      '{"text":"a"}\n{"text":"secret',
      'a.txt, line 2: this is not valid JSON. Put one whole object on each line.',
    ],
    ['a.txt', jsonLines({ body: 'a' }), 'line 1: there is no text or sentence field'],
    ['a.txt', jsonLines({ text: 'a', style: 2 }), 'line 1: the style must be'],
    ['a.txt', jsonLines({ text: 'a', concepts: [{ range: [3, 4], cui: ['C1'] }] }), 'line 1: concept 1 needs'],
    ['a.csv', 'doc,text\n1,a\n2,b, c', 'line 3: the row has 3 cells'],
    ['a.csv', 'doc,text\n1,"a\nb"\n2,"c', 'line 4: a quote is never closed'],
    ['a.tsv', 'doc\tbody\n1\ta', 'no header names a column text, sentence'],
    ['a.json', '[{"text":"a"},\n{"body":"b"}]', 'row 2: there is no text'],
  ])('%s with %j is an error that says where', (file, content, message) => {
    expect(() => parseSentences(content, { file })).toThrow(message);
  });
});

describe('parsePairs', () => {
  test.each([
    ['a.jsonl', jsonLines({ expert: 'Edema.', lay: ['Swelling.'] })],
    ['a.tsv', 'Lay\tExpert\nSwelling.\tEdema.\n'],
    ['test.txt', jsonLines({ text: 'Edema.', label: 0 }, { text: 'Swelling.', label: 1 })],
  ])('reads %s', (file, content) => {
    expect(parsePairs(content, { file })).toMatchObject([{ expert: ['Edema.'], lay: ['Swelling.'] }]);
  });

  test('pairs never slip out of step', () => {
    const line = (label) => ({ text: 'a', label });
    expect(() => parsePairs(jsonLines(line(0), line(0), line(1)))).toThrow('line 2: the lines must come in twos');
    expect(() => parsePairs(jsonLines(line(0), line(1), line(0)))).toThrow('line 3: the lines must come in twos');
    expect(() => parsePairs('expert\tlay\nEdema.\t\n')).toThrow('line 2: the lay text is missing');
  });
});

test('splitSentences follows a note through wraps, abbreviations, headings and lists', () => {
  const note =
    'PLAN\nDr. Lee gave 0.5 mg p.o. b.i.d. for\r\npain. It helped.\n\n# Next\n- Rest\n2. Call us\nExam: clear.\n';
  const sentences = splitSentences(note);
  expect(sentences.map(({ text }) => text)).toEqual([
    'Dr. Lee gave 0.5 mg p.o. b.i.d. for\r\npain.',
    'It helped.',
    'Rest',
    'Call us',
    'Exam: clear.',
  ]);
  for (const { text, start, end } of sentences) expect(note.slice(start, end)).toBe(text);
});
