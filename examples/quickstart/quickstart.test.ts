import { readFileSync } from 'node:fs';
import { readJsonLines } from '@kba/corpus/node';
import { loadModel } from '@kba/seq2seq-runtime';
import { beforeAll, expect, test } from 'vitest';
import { kba, scratch, summaryOf } from '../harness.js';

const at = scratch();
const [out, model] = [at('run'), at('run', 'model')];
let run = { status: -1, stdout: '', stderr: '' };

beforeAll(() => {
  run = kba(['run', 'examples/quickstart/recipe.json', '--out', out]);
});

test('it runs, and prints the scores beside the copy baseline', () => {
  expect(run.status, run.stderr).toBe(0);
  expect(run.stdout).toMatch(/Style accuracy +BLEU +Perplexity +SARI[\s\S]*lay +model[\s\S]*lay +copy/);
  for (const to of ['lay', 'expert']) {
    const [own, , copy] = summaryOf(out, 'score').filter((row) => row.to === to);
    expect(own.sari.add).toBeGreaterThan(60);
    expect(own.styleAccuracy.score).toBeGreaterThan(copy.styleAccuracy.score + 0.5);
  }
});

test('the model alone swaps the terms of sentences that it has not seen, and keeps every other word', async () => {
  const corpus = new Set((await readJsonLines(at('run', 'corpus', 'sentences.jsonl'))).map(({ text }) => text));
  const rewrites = await readJsonLines(at('run', 'rewrites.jsonl'));
  expect(rewrites.filter(({ input, references }) => corpus.has(input) || references.includes(input))).toEqual([]);
  for (const to of ['lay', 'expert']) {
    const right = rewrites.filter((row) => row.to === to && row.references.includes(row.output));
    expect(right.length, `exact rewrites to ${to}, of 32`).toBeGreaterThanOrEqual(26);
  }
});

test('it swaps most edges in a sentence of words that are new to it', async () => {
  const { edges } = JSON.parse(readFileSync(at('run', 'graph.json'), 'utf8'));
  const sentenceWith = (term) => `The zookeeper had ${term} after 47 voyages.`;
  const loaded = await loadModel(model);
  const outputs = await loaded.generate(
    edges.map(({ expert }) => sentenceWith(expert)),
    { style: 'lay' },
  );
  await loaded.dispose();
  expect(edges).toHaveLength(16);
  expect(edges.filter(({ lay }, i) => outputs[i][0].text === sentenceWith(lay)).length).toBeGreaterThanOrEqual(12);
});

test('kba rewrite uses the model', () => {
  const { stdout, stderr } = kba([
    'rewrite',
    '--model',
    model,
    '--format',
    'jsonl',
    '--text',
    'Her sister takes 2.5 mg for hypertension.',
  ]);
  // The glossary would explain this term, not replace it.
  expect(JSON.parse(stdout)).toMatchObject({
    output: 'Her sister takes 2.5 mg for high blood pressure.',
    edits: [{ kind: 'model', original: 'hypertension' }],
    warnings: [],
    versions: { model: expect.any(String) },
  });
  expect(stderr).toMatch(/Running on (cpu|cuda)/);
});

test('the report has every part', () => {
  const report = readFileSync(at('run', 'report.html'), 'utf8');
  const parts = [
    'Scores',
    'Example rewrites',
    'Term graph',
    'Pretraining examples',
    'Mined pairs',
    'Pretraining',
    'Fine-tuning',
  ];
  for (const part of parts) expect(report).toContain(`<h2>${part}</h2>`);
  expect(report.match(/<svg/g)).toHaveLength(5);
  expect(report).not.toMatch(/NaN|undefined|\b(src|href)=|url\(|<script/);
  expect(report).not.toContain(process.cwd());
});
