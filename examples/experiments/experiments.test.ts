import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadExperiment, runExperiment } from '@kba/pipeline';
import { expect, onTestFinished, test } from 'vitest';
import { unpack } from '../../packages/seq2seq-runtime/fixtures/unpack.js';
import { TINY_BERT } from '../../packages/seq2seq-trainer/fixtures/bert-vectors.js';
import { kba, ROOT, scratch, summaryOf } from '../harness.js';

const at = scratch();
const sample = (name) => join(ROOT, 'examples/quickstart', name);
const [header, ...rows] = readFileSync(sample('test.tsv'), 'utf8').trim().split('\n');
for (const [i, name] of ['test', 'valid', 'train'].entries())
  writeFileSync(at(`${name}.tsv`), [header, ...rows.slice(4 * i, name === 'train' ? undefined : 4 * i + 4)].join('\n'));

/** Runs every variant of an experiment, and gives the stages that each had to run itself. */
async function runAll(name, out, set, change = (variant) => variant) {
  const file = join(ROOT, 'examples/experiments', name);
  const { metrics, variants } = await loadExperiment(file, { data: at(), variants: 'all', set });
  const started = Object.fromEntries(variants.map((variant) => [variant.name, []]));
  const onEvent = ({ type, variant, stage }) => type === 'start' && started[variant].push(stage);
  const tables = await runExperiment(
    { metrics, variants: variants.map(change) },
    { out: at(out), device: 'cpu', threads: 1, onEvent },
  );
  for (const { rows } of tables) expect(rows.map((row) => row.name)).toEqual([...Object.keys(started), 'copy']);
  return { started, tables };
}

const small = { 'model.layers': 1, 'model.hidden': 8, 'finetune.steps': 2, 'score.pairs': at('test.tsv') };

test("every variant of Xu et al.'s experiment runs, and shares what it can", async () => {
  const { started, tables } = await runAll('xu.json', 'xu', {
    ...small,
    corpus: { expert: sample('expert.txt'), lay: sample('lay.txt') },
    'tokenizer.size': 300,
    'model.maxLength': 30,
    'pretrain.steps': 2,
    'score.to': ['lay'],
  });
  expect(started['KBA only'].slice(0, 2)).toEqual(['noise', 'pretrain']);
  expect(started['40% of pairs'][0]).toBe('finetune');
  expect(Object.keys(summaryOf(at('xu/kba-mask'), 'noise'))).toEqual(['kba', 'mask']);
  const pairsOf = (name) => summaryOf(at('xu', name), 'finetune').examples.transfer;
  expect(pairsOf('40-of-pairs') / pairsOf('kba-ssl')).toBeCloseTo(0.4, 0.5);
  expect(pairsOf('80-of-pairs') / pairsOf('kba-ssl')).toBeCloseTo(0.8, 0.5);
  expect(JSON.parse(readFileSync(at('xu/basic/graph.json'), 'utf8')).edges).toContainEqual(
    expect.objectContaining({ expert: 'hypertension', lay: 'high blood pressure' }),
  );
  const [basic, copy] = [tables[0].rows[0].scores, tables[0].rows.at(-1).scores];
  expect(copy['self-bleu']).toMatchObject({ score: 100, interval: { low: 100, high: 100 } });
  expect(basic['edge-recall'].interval.high).toBeGreaterThanOrEqual(basic['edge-recall'].score);
});

const parallel = {
  ...small,
  'corpus.pairs': at('train.tsv'),
  'tokenizer.from': TINY_BERT,
  'finetune.mix': [{ pairs: at('train.tsv'), expert: 0, checked: false }],
  'finetune.validation': at('valid.tsv'),
};

test("every generator of Abegg's runs", async () => {
  const withTinyBert = ({ name, recipe }) => ({
    name,
    recipe: { ...recipe, model: { ...recipe.model, bert: recipe.model.bert && TINY_BERT } },
  });
  await runAll('abegg-generators.json', 'abegg', parallel, withTinyBert);
  const { architecture } = JSON.parse(readFileSync(at('abegg/gtrxl-bert/model/kba-model.json'), 'utf8'));
  expect(architecture).toMatchObject({ type: 'gtrxl', bert: { layers: 5 } });
  expect(summaryOf(at('abegg/gtrxl'), 'finetune').examples).toEqual({ transfer: rows.length - 8 });
});

test("every reward of Abegg's runs, from one generator and one discriminator", async () => {
  const adversarial = { 'adversarial.steps': 1, 'adversarial.batchSize': 2, 'adversarial.discriminator.steps': 1 };
  const { started } = await runAll('abegg-rewards.json', 'rewards', { ...parallel, ...adversarial });
  expect(['Discriminator', 'Full, TER'].map((name) => started[name][0])).toEqual(['discriminator', 'adversarial']);
  const rewardsOf = (name) => Object.keys(summaryOf(at('rewards', name), 'adversarial').history[0].rewards);
  expect(['likelihood', 'discriminator', 'full-meteor'].map(rewardsOf)).toEqual([
    [],
    ['discriminator'],
    ['discriminator', 'meteor', 'sari'],
  ]);
  expect(readFileSync(at('rewards/full-ter/report.html'), 'utf8')).toContain('Rewards of greedy outputs');
});

test("the medical adapter's experiment runs, on a tiny model", async () => {
  const { started } = await runAll(
    'medical-reward.json',
    'medical',
    {
      corpus: { pairs: at('train.tsv') },
      model: { from: unpack('flan', onTestFinished).folder, lora: { rank: 2 }, maxLength: 80 },
      'finetune.mix': parallel['finetune.mix'],
      'finetune.validation': at('valid.tsv'),
      'score.pairs': at('test.tsv'),
    },
    ({ name, recipe: { adversarial, ...recipe } }) => ({
      name,
      recipe: {
        ...recipe,
        adversarial: adversarial && {
          ...adversarial,
          steps: 1,
          discriminator: { ...adversarial.discriminator, steps: 1 },
        },
      },
    }),
  );
  expect(Object.values(started).map((stages) => stages.includes('adversarial'))).toEqual([false, true]);
  expect(summaryOf(at('medical/full-reward'), 'adversarial').history[0].rewards).toHaveProperty('facts');
});

function ownExperiment(variants, more = {}) {
  mkdirSync(at('own'), { recursive: true });
  cpSync(at('test.tsv'), at('own/pairs.tsv'));
  const set = { 'model.layers': 1, 'model.hidden': 8, 'model.maxLength': 30, 'pretrain.steps': 0, 'finetune.steps': 2 };
  const experiment = {
    version: 1,
    recipe: sample('recipe.json'),
    set: { ...set, 'score.pairs': 'pairs.tsv' },
    variants,
  };
  writeFileSync(at('own/experiment.json'), JSON.stringify({ ...experiment, ...more }, null, 1));
  return ['experiment', at('own/experiment.json'), '--out', at('own/runs'), '--device', 'cpu', '--threads', '1'];
}

test('the command prints one table with intervals, and runs nothing twice', () => {
  const args = ownExperiment([
    { name: 'One' },
    { name: 'Two', set: { 'finetune.steps': 3 } },
    { name: 'Three', optional: true },
  ]);
  const { stdout, status } = kba(args);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^expert +Two +[\d.]+\*? \([\d.]+–[\d.]+\)/m);
  expect(stdout).not.toContain('Three');
  const again = kba([...args, '--variants', 'two', 'Three', '--json']);
  expect(again.stderr.match(/\[.*\]$/gm).filter((end) => !end.includes('skipped'))).toEqual([]);
  expect(JSON.parse(again.stdout)[0].rows.map(({ name }) => name)).toEqual(['Two', 'Three', 'copy']);
});

test.each([
  [[{ name: 'A', set: { 'model.hiden': 4 } }], /experiment.json, line 16: "model.hiden" .* Did you mean "hidden"/],
  [[{ name: 'A', sett: {} }], /line 15: "variants.0.sett" .* Did you mean "set"/],
  [[{ name: 'A+B' }, { name: 'a b' }], /line 17: "variants.1.name" is not valid/],
  [[{ name: 'A', optional: true }], /no variant is chosen. Choose from A/],
  [[{ name: 'A' }, { name: 'B', set: { 'score.to': ['lay'] } }], /B is scored on other sentences or directions than A/],
  [[{ name: 'A' }, { name: 'B', set: { 'corpus.lay': 'gone.txt' } }], /gone.txt: there is no such file/],
])('the variants %j are refused before any runs', (variants, message) => {
  const { status, stderr } = kba(ownExperiment(variants));
  expect([status, stderr.includes('==')]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
