import { readFileSync, writeFileSync } from 'node:fs';
import { minePairs } from '@kba/margin-miner';
import { createSearch } from '@kba/seq2seq-runtime';
import { expect, test } from 'vitest';
import { kba, scratch } from './harness.js';

const at = scratch();
const file = (name, content) => {
  writeFileSync(at(name), content);
  return at(name);
};
const floats = (...values) => Float32Array.from(values);
const jsonl = (...args) =>
  kba(['mine', ...args, '--format', 'jsonl'])
    .stdout.trim()
    .split('\n')
    .map(JSON.parse);
const SAMPLE = ['examples/quickstart/expert.txt', 'examples/quickstart/lay.txt'];

// The first has a blank line, a repeat, a tab and no last line ending.
const TEXTS = [file('src.txt', 'one\r\n\r\none\r\nt\two'), file('trg.txt', 'un\ndeux\n\n')];
const target = ['--trg-embeddings', file('trg.emb', floats(1, 0, 0.6, 0.8)), '--dim', '2'];
const GIVEN = [...TEXTS, '--src-embeddings', file('src.emb', floats(1, 0, 5, 5, 1, 0, 0, 1)), ...target];

test('it prints margin, source and target, and line numbers point at the right text', () => {
  expect(kba(['mine', ...GIVEN])).toMatchObject({
    status: 0,
    stdout: '1.5384615\tone\tun\n1.4545454\tt wo\tdeux\n',
    stderr: '2 pairs with a margin above 1.06.\n',
  });
  expect(jsonl(...GIVEN)[1]).toEqual({
    margin: 1.4545454,
    cosine: expect.closeTo(0.8, 6),
    sourceLine: 4,
    targetLine: 2,
    source: 't wo',
    target: 'deux',
  });
});

test("a command line for LASER's miner runs, with its default threshold and its encoding", () => {
  const [source, target] = [
    file('fr.txt', Buffer.from('été\n', 'latin1')),
    file('de.txt', Buffer.from('heiß\n', 'latin1')),
  ];
  const vectors = file('one.emb', new Float32Array(1024).fill(1));
  const flags =
    '--src-lang fr --trg-lang de --mode mine --retrieval fwd --margin ratio --neighborhood 4 --unify --verbose --encoding latin-1';
  const args = [source, target, ...flags.split(' '), '--src-embeddings', vectors, '--trg-embeddings', vectors];
  expect(kba(['mine', ...args, '--output', at('laser.tsv')]).status).toBe(0);
  expect(readFileSync(at('laser.tsv'), 'latin1')).toBe('1\tété\theiß\n');
});

test('search and score give a line for each source line', () => {
  expect(kba(['mine', ...GIVEN, '--mode', 'search']).stdout).toBe('un\n\nun\ndeux\n');
  const [source, target] = [
    file('a.txt', 'red apple\n\nblue sky\n'),
    file('b.txt', 'a red apple\nalone\ngreen tea\n\n'),
  ];
  const [same, blank, other] = jsonl(source, target, '--mode', 'score');
  expect(same.margin).toBeGreaterThan(other.margin);
  expect([blank, other]).toMatchObject([
    { margin: null, target: 'alone' },
    { sourceLine: 3, targetLine: 3 },
  ]);
});

test('gold pairs choose the threshold', () => {
  const { stdout, stderr } = kba(['mine', ...GIVEN, '--gold', file('gold.csv', 'source,target\n3,1\n')]);
  expect(stderr).toContain(
    'Default threshold 1.06: F1 0.667, precision 0.500, recall 1.000, 2 pairs.\nBest threshold 1.4965: F1 1.000',
  );
  expect(stdout).toBe('1.5384615\tone\tun\n');
});

test('tables can be mined within their documents', () => {
  const source = file('a.tsv', 'doc\ttext\n1\tred apple\n2\tblue sky\n');
  const target = file('b.csv', 'Text,Doc\n"blue, blue sky",1\nred apple pie,1\nsky,2\n');
  const pairs = jsonl(source, target, '--within-documents', '--threshold', '0');
  expect(pairs.map(({ sourceLine, targetLine }) => [sourceLine, targetLine])).toEqual([
    [2, 3],
    [3, 4],
  ]);
});

test('vectors from kba embed give the pairs of their texts', () => {
  const advice = ['e.npy', 'l.f16'].map(
    (name, i) => kba(['embed', SAMPLE[i], '--fit', SAMPLE[1 - i], '--fp16', '-o', at(name)]).stderr,
  );
  const flags = /Mine them with (.*)\.\n/.exec(advice[1])[1].split(' ');
  const lines = (pairs) => pairs.map(({ sourceLine, targetLine }) => `${sourceLine} ${targetLine}`).sort();
  const expected = lines(jsonl(...SAMPLE));
  expect(expected.length).toBeGreaterThan(100);
  expect(lines(jsonl(...SAMPLE, '--src-embeddings', at('e.npy'), '--trg-embeddings', at('l.f16'), ...flags))).toEqual(
    expected,
  );
});

test("the runtime's search gives the miner the same pairs as its own", async () => {
  const [expert, lay] = SAMPLE.map((path) => readFileSync(path, 'utf8').split('\n'));
  const search = await createSearch({ device: 'cpu' });
  expect(await minePairs(expert, lay, { search }).finally(search.dispose)).toEqual(await minePairs(expert, lay));
});

test.each([
  [
    [file('3.txt', 'a\nb\nc\n'), ...GIVEN.slice(1)],
    /src.emb holds 4 rows of 2 values, but .*3.txt has 3 lines\. Check --dim/,
  ],
  [
    [...TEXTS, '--src-embeddings', file('nan.emb', floats(1, 0, 1, 0, 1, 0, Number.NaN, 1)), ...target],
    /nan.emb: Row 4 .* NaN/,
  ],
  [[...GIVEN, '--dim', '3'], /src.emb does not hold whole rows of 3 float32 values/],
  [[...TEXTS, ...target], /Give both --src-embeddings and --trg-embeddings/],
  [[...TEXTS, '--mode', 'score'], /src.txt has 4 lines, but .*trg.txt has 3/],
  [[...TEXTS, '--gold', file('bad.tsv', '1\t1\n0\t1\n')], /bad.tsv, line 2: .*src.txt has no sentence on line 0/],
  [[...TEXTS, '--within-documents'], /src.txt, line 1: the sentence has no document/],
  [[...TEXTS, '--threshold', '1,06'], /Give a number/],
  [[...TEXTS, '--encoding', 'klingon'], /no encoding "klingon"/],
  [[...TEXTS, '-o', at('')], /this is a folder/],
])('bad input %# gets a clear error', (args, message) => {
  const { status, stdout, stderr } = kba(['mine', ...args]);
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toMatch(message);
});
