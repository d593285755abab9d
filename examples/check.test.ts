import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kba, scratch } from './harness.js';

const at = scratch();
writeFileSync(at('source.txt'), 'Take 5 mg daily.\n\nPain fell (p = 0.03).\n');

test('a changed fact is shown in its place, with exit code 1', () => {
  const { status, stdout, stderr } = kba(['check', at('source.txt'), '-'], 'Pain fell.\nTake 50 mg a day.');
  expect([status, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/^error \(number\).*\n {2}source, line 1: Take \[5 mg\].*\n {2}output, line 2: .*\[50 mg\]/);
  expect(stdout).toMatch(/note \(statistic\)[\s\S]*1 error, 1 note\.\n$/);
});

test('with --lines, JSON Lines has every line, and a note leaves the exit code 0', () => {
  const { status, stdout } = kba(
    ['check', at('source.txt'), '-', '--lines', '--format', 'jsonl'],
    'Take 5 mg a day.\r\n\r\nPain fell.\r\n\r\n',
  );
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { line: 1, problems: [] },
    { line: 2, problems: [] },
    { line: 3, problems: [{ kind: 'statistic', severity: 'note', source: { start: 15, end: 19 } }] },
  ]);
});

test('files of different lengths are refused with both counts, and their text is not quoted', () => {
  const { status, stdout, stderr } = kba(['check', at('source.txt'), '-', '--lines'], 'Take 5 mg a day.');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/has 3 lines, but .* has 1\./);
  expect(stderr).not.toContain('mg');
});

test("the command passes the glossary's rewrite of the sample note", () => {
  kba(['rewrite', 'examples/note.txt', '-o', at('plain.txt')]);
  expect(kba(['check', 'examples/note.txt', at('plain.txt')])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^0 errors/),
  });
});

test("kba page writes one file, with the user's terms in it", () => {
  expect(kba(['page', '-o', at('page.html'), '--keep', 'zygoma']).status).toBe(0);
  const page = readFileSync(at('page.html'), 'utf8');
  expect(page).toMatch(/^<!doctype html>[\s\S]*default-src 'none'[\s\S]*\{"keep":\["zygoma"\]\}/);
  expect(kba(['page', '--keep', 'zygoma']).stdout).toBe(page);
});
