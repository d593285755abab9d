import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { KBA, kba, ROOT, scratch, TINY } from '../harness.js';

const at = scratch();
cpSync(join(ROOT, 'examples/quickstart'), at('sample'), { recursive: true });
const command = (out, ...set) => [
  'run',
  at('sample', 'recipe.json'),
  '--out',
  at(out),
  '--device',
  'cpu',
  '--threads',
  '2',
  '--set',
  ...TINY,
  ...set,
];
const stagesRun = ({ stderr }) =>
  Array.from(stderr.matchAll(/^(\w+) .*\[\d[^\]]*\]$/gm), ([, stage]) => stage).join(' ');

test('a run that is killed in any stage resumes and reaches the same bytes', async () => {
  const args = (out) => [...command(out, 'pretrain.steps=120', 'finetune.steps=120'), '--checkpoint-seconds', '0'];
  const hasCheckpoint = (stage) => () =>
    existsSync(at('killed', 'checkpoints')) &&
    readdirSync(at('killed', 'checkpoints')).some((name) => name.startsWith(stage) && name.endsWith('.safetensors'));
  const has = (file) => () => existsSync(at('killed', file));
  const kills = [
    [has('run.json'), 'SIGKILL'],
    [has('noise'), 'SIGKILL'],
    [hasCheckpoint('pretrain'), 'SIGKILL'],
    [hasCheckpoint('finetune'), 'SIGINT'],
    [has('model'), 'SIGKILL'],
  ];
  let log = '';
  for (const [reached, signal] of kills) {
    const child = spawn(process.execPath, [KBA, ...args('killed')], { stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (chunk) => {
      log += chunk;
    });
    const closed = once(child, 'close');
    while (!reached() && child.exitCode === null) await setTimeout(2);
    child.kill(signal);
    expect(await closed, log).toEqual(signal === 'SIGINT' ? [130, null] : [null, signal]);
  }
  expect(log).toMatch(/pretrain +resuming[\s\S]*Stopped[\s\S]*finetune +resuming/);
  expect([kba(args('killed')).status, kba(args('unbroken')).status]).toEqual([0, 0]);
  for (const file of ['model/weights.safetensors', 'model/decoder.onnx', 'rewrites.jsonl', 'scores.json']) {
    expect(readFileSync(at('killed', file)).equals(readFileSync(at('unbroken', file))), file).toBe(true);
  }
  const listing = (out) => readdirSync(at(out), { recursive: true }).sort();
  expect(listing('killed')).toEqual(listing('unbroken'));
});

describe('a rerun', () => {
  test('does nothing if nothing changed, even in a moved folder', () => {
    expect(stagesRun(kba(command('first')))).toBe(
      'corpus graph noise tokenizer mine propose pretrain finetune export rewrite recall score',
    );
    cpSync(at('first'), at('rerun'), { recursive: true });
    const again = kba(command('rerun'));
    expect([stagesRun(again), again.stdout]).toEqual(['', expect.stringContaining('SARI')]);
  });

  test('makes a missing file again, and nothing else', () => {
    rmSync(at('rerun', 'pairs.jsonl'));
    expect(stagesRun(kba(command('rerun')))).toBe('mine');
  });

  test("follows an input's content", () => {
    appendFileSync(at('sample', 'lexicon.tsv'), 'unseen\tunseen term\n');
    expect(stagesRun(kba(command('rerun')))).toBe('graph');
    appendFileSync(at('sample', 'test.tsv'), '<script>edema</script> & more\t<b>swelling</b>\n');
    expect(stagesRun(kba(command('rerun')))).toBe('rewrite recall score');
    const report = readFileSync(at('rerun', 'report.html'), 'utf8');
    expect(report).toContain('&#60;b&#62;swelling');
    expect(report).not.toContain('<script');
  });

  test('runs what a changed setting reaches, but not pretraining', () => {
    expect(stagesRun(kba(command('rerun', 'mine.threshold=1.5')))).toMatch(/^mine propose finetune export rewrite/);
  });

  test('keeps a graph that was edited, and goes on from it', () => {
    const graph = readFileSync(at('rerun', 'graph.json'), 'utf8').replace('"itching"', '"itchiness"');
    writeFileSync(at('rerun', 'graph.json'), graph);
    expect(stagesRun(kba([...command('rerun'), '--until', 'noise']))).toBe('noise');
    expect(readFileSync(at('rerun', 'noise', 'train.jsonl'), 'utf8')).toContain('itchiness');
  });
});

test.each([
  ['Basic', ['noise.tasks=[copy]'], /noise +3,540 copy examples/],
  [
    'SSL only',
    ['noise.tasks=["mask","switch","delete"]', 'graph=null'],
    /noise +3,540 mask, 3,540 switch, 3,540 delete examples/,
  ],
])('the %s condition is a matter of settings', (name, set, expected) => {
  const { status, stderr } = kba(command(name, 'finetune.rehearse=[]', ...set));
  expect([status, stderr]).toEqual([0, expect.stringMatching(expected)]);
});

test.each([
  [['score.pairs=nowhere.tsv'], 'nowhere.tsv: there is no such file'],
  [['mine.threshold=99'], 'Lower mine.threshold'],
  [['graph.variantDistance=99'], 'The kba task has no examples'],
])('%j stops before any training, with the fix', (set, message) => {
  const { status, stderr } = kba(command('stopped', ...set));
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/pretrain|\n +at /);
});

test("a folder with somebody's files, or another run in it, is left alone", () => {
  cpSync(at('sample', 'lay.txt'), at('mine', 'graph.json'));
  expect(kba(command('mine')).stderr).toContain('a run would replace its graph.json');
  writeFileSync(at('first', 'run.lock'), String(process.pid));
  expect(kba(command('first')).stderr).toContain(`Process ${process.pid} is using`);
});
