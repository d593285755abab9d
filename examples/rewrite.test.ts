import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kba, ROOT, scratch } from './harness.js';

const at = scratch();

test('the sample note is rewritten with its changes listed, and keeps its lines and numbers', () => {
  const note = readFileSync(join(ROOT, 'examples/note.txt'), 'utf8');
  const { stdout } = kba(['rewrite', 'examples/note.txt']);
  expect(stdout.split('\n')).toHaveLength(note.split('\n').length);
  expect(stdout.match(/\d+/g)).toEqual(note.match(/\d+/g));
  expect(stdout).toContain('Amoxicillin 500 mg by mouth three times a day for 5 days');
  expect(kba(['rewrite', 'examples/note.txt', '--format', 'changes']).stdout).toMatch(/line 5 +syncope +→ +fainting/);
});

test('a document keeps every byte that is not an edit', () => {
  expect(kba(['rewrite', '-'], '\tNo  emesis.\r\n\r\n| a | b |').stdout).toBe('\tNo  vomiting.\r\n\r\n| a | b |');
});

test('a document keeps its encoding in a file', () => {
  writeFileSync(at('note.txt'), '\uFEFF5 µg for emesis', 'utf16le');
  kba(['rewrite', at('note.txt'), '-o', at('plain.txt')]);
  expect(readFileSync(at('plain.txt'), 'utf16le')).toBe('\uFEFF5 µg for vomiting');
});

test("it takes a user's entries, terms to keep, or another glossary", () => {
  writeFileSync(at('terms.csv'), 'term,plain\na tort,a civil wrong\n');
  const outputWith = (...flags) => kba(['rewrite', '--text', 'Torts, edema and emesis.', ...flags]).stdout;
  expect(outputWith('--entries', at('terms.csv'), '--keep', 'edema')).toBe('Civil wrongs, edema and vomiting.\n');
  expect(outputWith('--glossary', at('terms.csv'))).toBe('Civil wrongs, edema and emesis.\n');
});

test('with --lines each line stands alone, blank ones too, and warnings go to stderr', () => {
  const { stdout, stderr } = kba(['rewrite', '--lines'], 'Sepsis.\r\n\r\nSepsis in MS');
  const explained = 'Sepsis (a life-threatening reaction to infection)';
  expect(stdout).toBe(`${explained}.\n\n${explained} in MS\n`);
  expect(stderr).toMatch(/^warning: line 3, column 11: /);
});

test('it takes a graph, and writes JSON Lines to a file', () => {
  writeFileSync(
    at('graph.json'),
    JSON.stringify({ format: 'kba-graph', version: 1, edges: [{ concept: '1', expert: 'tort', lay: 'civil wrong' }] }),
  );
  kba([
    'rewrite',
    '--text',
    'A civil wrong.',
    '--to',
    'expert',
    '--graph',
    at('graph.json'),
    '--format',
    'jsonl',
    '-o',
    at('out.jsonl'),
  ]);
  expect(JSON.parse(readFileSync(at('out.jsonl'), 'utf8'))).toMatchObject({
    input: 'A civil wrong.',
    output: 'A tort.',
    warnings: [],
  });
});

test.each([
  [['rewrite', 'missing.txt'], 'missing.txt: there is no such file'],
  [['rewrite', 'examples/note.txt', '--text', 'a'], 'not both'],
  [['rewrite', '--text', 'a', '--to', 'simple'], 'lay, expert'],
  [['rewrite', '--text', 'a', '--model', 'examples'], 'examples has no kba-model.json'],
  [['rewrite', '--text', 'a', '--graph', 'package.json'], 'not a term graph'],
  [['rewirte'], 'Did you mean rewrite?'],
  [['run', 'examples/quickstart/recipe.json'], '--out'],
  [['run', 'examples/quickstart/recipe.json', '--out', at('run'), '--until', 'end'], 'The stages are corpus, graph'],
])('kba %j exits with 2 and no stack trace', (args, message) => {
  const { status, stdout, stderr } = kba(args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n +at /);
});
