import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { kba, ROOT, scratch } from './harness.js';

const at = scratch();
const file = (name, content) => {
  writeFileSync(at(name), content);
  return at(name);
};
const [EXPERT, LAY, LEXICON] = ['expert.txt', 'lay.txt', 'lexicon.tsv'].map((name) => `examples/quickstart/${name}`);
const records = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const pairsOf = ({ stdout }) => JSON.parse(stdout).edges.map(({ expert, lay }) => `${expert} > ${lay}`);
const GRAPH = file('graph.tsv', 'expert\tlay\nedema\tswelling\nsyncope\tfainting\n');

test('a graph goes to a table, through a review, and into a rewrite', () => {
  const voted = kba(['graph', '--expert', EXPERT, '--lay', LAY, '--lexicon', LEXICON, '-o', at('voted.tsv')]);
  expect(voted.stderr).toMatch(/^16 edges\./);
  const reviewed = file(
    'reviewed.tsv',
    Buffer.from(
      `\uFEFF${readFileSync(at('voted.tsv'), 'utf8').replace('\tyes\t', '\tno\t')}zorbitis\tsore zorb\n`,
      'utf16le',
    ),
  );
  expect(pairsOf(kba(['graph', '--from', reviewed]))).toHaveLength(16);
  expect(kba(['rewrite', '--graph', reviewed, '--text', 'No zorbitis.']).stdout).toBe('No sore zorb.\n');
});

test("with no corpus, a UMLS folder's own labels make the graph", () => {
  const row = (status, source, type, term) =>
    `C0000001|ENG|${status}|L|PF|S|Y|A||||${source}|${type}|D|${term}|0|N||\n`;
  mkdirSync(at('META'));
  file(
    'META/MRCONSO.RRF.gz',
    gzipSync(row('P', 'MSH', 'MH', 'Myocardial Infarction') + row('S', 'CHV', 'PT', 'heart attack')),
  );
  file('META/MRSTY.RRF', 'C0000001|T047|B|Disease or Syndrome|AT||\n');
  expect(pairsOf(kba(['graph', '--lexicon', at('META'), '--semantic-types', 'T047']))).toEqual([
    'myocardial infarction > heart attack',
  ]);
});

test('with no lexicon, terms are proposed from two corpora or from what kba mine wrote', () => {
  const [expert, lay] = ['examples/tenancy/expert.txt', 'examples/tenancy/lay.txt'];
  const proposed = pairsOf(kba(['graph', '--expert', expert, '--lay', lay]));
  expect(proposed).toContain('premises > flat');
  for (const format of ['tsv', 'jsonl'])
    expect(pairsOf(kba(['graph', '--pairs', '-'], kba(['mine', expert, lay, '--format', format]).stdout))).toEqual(
      proposed,
    );
});

test('noise gives every task on every sentence that it applies to', () => {
  const input = 'No edema today.\n\nAll is well.\n';
  expect(
    records(
      kba(['noise', '-', '--tasks', 'mask,kba', '--graph', GRAPH, '--style', 'expert', '--rate', '0'], input).stdout,
    ),
  ).toEqual([
    { task: 'mask', style: 'expert', input: 'No edema today.', target: 'No edema today.' },
    { task: 'kba', style: 'expert', input: 'No swelling today.', target: 'No edema today.' },
    { task: 'mask', style: 'expert', input: 'All is well.', target: 'All is well.' },
  ]);
  const shielded = kba(
    [
      'noise',
      '-',
      '--tasks',
      'mask,kba',
      '--graph',
      GRAPH,
      '--style',
      'expert',
      '--rate',
      '1',
      '--protect',
      'no edema',
    ],
    input,
  );
  expect(records(shielded.stdout).map((example) => example.input)).toEqual(['No edema [MASK]', '[MASK] [MASK] [MASK]']);
});

test('four shards, joined, are exactly the unsharded examples, and another seed differs', () => {
  const noise = (...flags) =>
    kba(['noise', EXPERT, '--graph', GRAPH, '--style', 'expert', '--min-per-edge', '15', '--seed', '1', ...flags])
      .stdout;
  const all = noise();
  expect([0, 1, 2, 3].map((index) => noise('--shard', `${index}/4`)).join('')).toBe(all);
  expect(
    records(all).filter(({ task, input }) => task === 'kba' && /fainting/i.test(input)).length,
  ).toBeGreaterThanOrEqual(15);
  expect(noise('--seed', '2')).not.toBe(all);
});

test('the example mix has its shares, and the same string fields on every line', () => {
  const examples = records(
    execFileSync(process.execPath, ['--import', 'tsx', 'examples/mix.ts'], { cwd: ROOT, encoding: 'utf8' }),
  );
  expect(examples.filter(({ task }) => task === 'spans')).toHaveLength(examples.length / 2);
  expect(examples).toEqual(
    examples.map(() => ({ task: expect.any(String), input: expect.any(String), target: expect.any(String) })),
  );
});

test.each([
  [['graph'], /nothing to build from/],
  [['graph', '--expert', EXPERT, '--lexicon', LEXICON], /Give both --expert and --lay/],
  [['graph', '--lexicon', 'nowhere.obo', LEXICON], /nowhere.obo: there is no such file/],
  [['graph', '--lexicon', EXPERT], /expert.txt, line 1: no header/],
  [['noise', EXPERT, '--tasks', 'kba'], /needs a term graph/],
  [['noise', EXPERT, '--tasks', 'kba', '--graph', GRAPH], /line 1: .* Give --style/],
  [['noise', EXPERT, '--tasks', 'masks'], /no task "masks". The tasks are kba, mask/],
  [['noise', EXPERT, '--shard', '4/4'], /count from 0/],
  [['noise', EXPERT, '--rate', '15'], /share from 0 to 1/],
  [
    ['noise', EXPERT, '--module', file('empty.mjs', 'export const a = 1;')],
    /empty.mjs: its default export must be a task/,
  ],
  [
    ['noise', EXPERT, '--tasks', 'x', '--module', file('bad.mjs', "export default { name: 'x', apply: () => 'y' };")],
    /must give \{ input, target \}/,
  ],
])('bad input %# gets a clear error', (args, message) => {
  const { status, stdout, stderr } = kba(args);
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toMatch(message);
});
