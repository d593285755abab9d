// What every command does with ordinary files, pipes and interruptions.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { KBA, kba, scratch } from './harness.js';

const at = scratch();
function file(name, content) {
  writeFileSync(at(name), content);
  return at(name);
}
const table = file(
  'notes.csv',
  'Ward 3\r\nID;Note;Draft\r\n1;"No dyspnea; take 5 mg.";No shortness of breath, take 5 g.\r\n2;Pyrexia.;Fever.\r\n',
);

test('--column chooses the text in each command', () => {
  expect(kba(['rewrite', table, '--column', 'note']).stdout).toBe('No shortness of breath; take 5 mg.\nFever.\n');
  expect(kba(['check', table, table, '--column', 'note,draft'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('error (unit)'),
  });
  expect(kba(['noise', table, '--column', 'draft', '--tasks', 'copy']).stdout).toContain('"target":"Fever."');
  expect(kba(['mine', table, table, '--column', 'note,draft', '--mode', 'search']).stdout).toMatch(/^No shortness/);
  const scored = kba([
    'score',
    '--pairs',
    table,
    '--output',
    table,
    '--column',
    'note,draft,draft',
    '--metrics',
    'chrf',
    '--json',
  ]);
  expect(JSON.parse(scored.stdout).chrf.score).toBe(100);
  expect(kba(['noise', table]).stderr).toContain('notes.csv, line 1: no header names a column text');
});

test('lines stay in step across batches, and uneven files are refused before anything is listed', () => {
  const lines = Array.from({ length: 9000 }, (_, i) => (i % 7 === 0 ? '' : `Take ${i} mg.`));
  const source = file('source.txt', lines.join('\n'));
  const changed = kba(['check', '--lines', source, '-'], `${lines.with(8500, 'Take 1 mg.').join('\r\n')}\r\n\r\n`);
  expect(changed.stdout).toMatch(/^error .*\n {2}source, line 8501: .*\n.*\n1 error, 0 notes.\n$/);
  expect(kba(['check', '--lines', source, file('short.txt', lines.slice(1).join('\n'))])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('has 9000 lines, but'),
  });
});

test.each([
  [['noise', '-', '--tasks', 'copy'], 'Pyrexia.\n'.repeat(2000), '"input":"Pyrexia."'],
  [['rewrite', '--lines'], 'Pyrexia.\n', 'Fever.'],
])('%j writes before its input ends, and ends quietly when the pipe closes', async (args, input, wanted) => {
  const child = spawn(process.execPath, [KBA, ...args]);
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  child.stdin.on('error', () => {}).write(input);
  expect(String(await once(child.stdout, 'data'))).toContain(wanted);
  child.stdout.destroy();
  child.stdin.end(input);
  expect([(await once(child, 'close'))[0], errors]).toEqual([0, '']);
});

test('Ctrl-C, or a disk that takes no more, leaves the earlier output and nothing else', async () => {
  mkdirSync(at('out'));
  const output = file('out/plain.txt', 'earlier');
  const child = spawn(process.execPath, [KBA, 'rewrite', '--lines', '-o', output]);
  child.stdin.write('Pyrexia.\n');
  await vi.waitFor(() => expect(readdirSync(at('out'))).toHaveLength(2), { timeout: 60_000 });
  child.kill('SIGINT');
  expect((await once(child, 'close'))[1]).toBe('SIGINT');

  const limited = spawnSync(
    'sh',
    ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, KBA, 'noise', '-', '-o', output],
    {
      input: 'The patient has a fever.\n'.repeat(900),
      encoding: 'utf8',
    },
  );
  expect(limited).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^kba: .*plain.txt: the file would be larger.*\n$/),
  });
  expect([readdirSync(at('out')), readFileSync(output, 'utf8')]).toEqual([['plain.txt'], 'earlier']);
});

test('mining in blocks gives the same lines, and clears its folder away unless it was named', () => {
  const mine = (...flags) =>
    kba(['mine', 'examples/quickstart/expert.txt', 'examples/quickstart/lay.txt', '--format', 'jsonl', ...flags]);
  const { stdout } = mine();
  expect(mine('--memory', '4GB', '--threads', '2', '-o', at('pairs.jsonl')).status).toBe(0);
  expect([readFileSync(at('pairs.jsonl'), 'utf8'), existsSync(at('pairs.jsonl.work'))]).toEqual([stdout, false]);
  mine('--work-dir', at('work'));
  expect(mine('--work-dir', at('work'), '--index', 'approximate')).toMatchObject({
    stdout,
    stderr: expect.stringMatching(/search: 1 of 1 jobs were done by an earlier run.\n.*the search was exact/),
  });
});

test('every command has an example in its help', () => {
  const names = kba(['--help'])
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})[a-z]+/gm)
    .filter((name) => !['help', 'kba'].includes(name));
  expect(names).toContain('worker');
  for (const name of names) expect(kba([name, '--help']).stdout).toMatch(new RegExp(`Examples?:\n {2}.*kba ${name}`));
  expect(kba(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
