import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '@kba/seq2seq-runtime';
import { exportCached, exportModel, exportNetwork, loadNetwork, saveNetwork, train } from '@kba/seq2seq-trainer';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { optionsOf, unpack } from '../packages/seq2seq-runtime/fixtures/unpack.js';
import { kba, scratch, summaryOf } from './harness.js';

const at = scratch();
const flan = unpack('flan', afterAll);
const compute = { device: 'cpu', threads: 1 };
let exports = 0;

async function open(folder) {
  const model = await loadModel(folder, compute);
  onTestFinished(() => model.dispose());
  return model;
}

async function exported(source, options) {
  const folder = at(`export-${exports++}`);
  await (typeof source === 'string' ? exportModel(source, folder, options) : exportNetwork(source, folder, options));
  return open(folder);
}

async function scoresOf(model, { pairs }) {
  return (await model.score(...[0, 1].map((side) => pairs.map((pair) => pair[side])))).map(({ score }) => score);
}
const near = (scores, digits) => scores.map((score) => expect.closeTo(score, digits));

describe.each([
  ['T5', unpack('t5', afterAll)],
  ['FLAN-T5', flan],
])('%s from safetensors', (_, { folder, expected }) => {
  test("its export has Python's scores and outputs", async () => {
    const model = await exported(folder);
    expect(await scoresOf(model, expected)).toEqual(near(expected.scores, 3));
    for (const { settings, outputs } of expected.runs.filter(({ settings }) => !settings.repetition_penalty)) {
      // The export has one more step than maxLength, as Python has for the end token.
      const options = { ...optionsOf(settings), maxLength: (settings.max_new_tokens ?? 15) - 1 };
      const results = await model.generate(
        expected.pairs.map(([input]) => input),
        options,
      );
      const whole = results.flatMap((hypotheses, i) => hypotheses.map((one, rank) => [one, outputs[i].texts[rank]]));
      for (const [{ text, finished }, python] of whole)
        expect(finished ? python : python.slice(0, text.length)).toBe(text);
    }
  });

  test.each([
    ['float16', 0.02],
    ['int8', 0.25],
  ])('in %s its scores are a little off', async (precision, most) => {
    const scores = await scoresOf(await exported(folder, { precision }), expected);
    const error = Math.max(...scores.map((score, i) => Math.abs(score / expected.scores[i] - 1)));
    expect(error).toBeGreaterThan(1e-5);
    expect(error).toBeLessThan(most);
  });
});

test("an adapter that PEFT saved merges to PEFT's scores", async () => {
  const model = await exported(join(flan.folder, 'adapter'), { base: flan.folder });
  expect(await scoresOf(model, flan.expected)).toEqual(near(flan.expected.adapterScores, 3));
});

const examples = [
  { task: 'a', style: 'lay', input: 'mg < 5', target: '< 5 mg' },
  { task: 'a', style: 'expert', input: 'mg < 5', target: 'μ ≤ 10' },
];
const settings = { steps: 150, batchSize: 2, learningRate: 0.01, dropout: 0, ...compute };
const prompts = { lay: 'left', expert: 'right' };
const written = (model) =>
  Promise.all(examples.map(async ({ input, style }) => (await model.generate([input], { style }))[0][0].text));

test.each([
  ['every weight', undefined],
  ['an adapter', { rank: 4 }],
])('training %s teaches symbols that the vocabulary lacks', async (_, lora) => {
  const { network } = await train(await loadNetwork(flan.folder, { lora, prompts }), examples, settings);
  const folder = at(`trained-${exports++}`);
  await exportNetwork(network, folder);
  expect(await written(await open(folder))).toEqual(['< 5 mg', 'μ ≤ 10']);
  // The folder trains further from where it stopped.
  const again = await loadNetwork(folder);
  expect([again.weights, again.architecture.config]).toEqual([network.weights, network.architecture.config]);
  expect((await train(again, examples, { ...settings, steps: 1 })).history[0].training).toBeLessThan(0.2);
});

test('an adapter refuses another base, and a later format', async () => {
  await saveNetwork(await loadNetwork(flan.folder, { lora: {} }), at('adapter'));
  const other = unpack('flan', onTestFinished).folder;
  const weights = readFileSync(join(other, 'model.safetensors'));
  writeFileSync(join(other, 'model.safetensors'), weights.fill(0, weights.length - 4));
  await expect(loadNetwork(at('adapter'), { base: other })).rejects.toThrow('has other weights than the model that');
  const path = at('adapter/adapter_model.safetensors');
  writeFileSync(path, readFileSync(path, 'latin1').replace('version\\":1', 'version\\":9'), 'latin1');
  await expect(loadNetwork(at('adapter'))).rejects.toThrow(
    'format version 9, and this release reads up to 1. Upgrade kba.',
  );
});

test('a cached export is built once, and then needs no base', async () => {
  const [adapter, cacheDir] = [join(flan.folder, 'adapter'), at('cache')];
  const folders = await Promise.all([1, 2].map(() => exportCached(adapter, { base: flan.folder, cacheDir })));
  expect(await exportCached(adapter, { base: at('gone'), cacheDir })).toBe(folders[1]);
  await expect(exportCached(adapter, { base: at('gone'), cacheDir, precision: 'int8' })).rejects.toThrow(
    'neither a folder',
  );
  expect(readdirSync(join(cacheDir, 'models'))).toHaveLength(1);
  expect(await scoresOf(await open(folders[0]), flan.expected)).toEqual(near(flan.expected.adapterScores, 3));
});

describe('kba export', () => {
  test('its folder runs, and a file that was cut in copying is named', () => {
    const args = [
      'export',
      join(flan.folder, 'adapter'),
      '--base',
      flan.folder,
      '--precision',
      'int8',
      '-o',
      at('copy'),
    ];
    expect(kba(args)).toMatchObject({ status: 0 });
    const rewrite = () => kba(['rewrite', '--model', at('copy'), '--text', 'Warfarin 5 mg p.o. b.i.d.']);
    expect(rewrite()).toMatchObject({ status: 0, stdout: 'Warfarin 5 mg by mouth twice a day.\n' });
    truncateSync(at('copy/decoder.onnx'), 999);
    expect(rewrite()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^kba: .*decoder.onnx is cut short or changed.*\n$/),
    });
  });

  test('it refuses what it cannot export, or would destroy', () => {
    const bart = unpack('bart', onTestFinished).folder;
    for (const [args, message] of [
      [[bart, '-o', at('x')], 'of the type "bart". Choose a T5'],
      [[flan.folder, '-o', flan.folder], 'is the model itself'],
      [[flan.folder, '-o', bart], "another model's tokenizer.json"],
      [
        ['packages/pipeline/fixtures/v1/finished/model', '--precision', 'int8', '-o', at('x')],
        'only a T5 model has that',
      ],
    ]) {
      expect(kba(['export', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
    expect(existsSync(at('x'))).toBe(false);
  });
});

test('a recipe starts from a pretrained model, trains on checked pairs only, and resumes', () => {
  const pairs = [
    ['The renal pain is mild .', 'The kidney pain is mild .'],
    ['Take 5 mg for cardiac pain.', 'Take this for heart pain.'],
    ['The hepatic test was done.', '_'],
    ['The test was done today.', 'The test was done today.'],
    ['The XQZ test was severe.', 'The skin test was very bad.'],
    ['Pain was seen on examination.', 'Pain was seen at the check, which the team had planned for some weeks before.'],
  ];
  writeFileSync(at('pairs.tsv'), `expert\tlay\n${pairs.map((pair) => pair.join('\t')).join('\n')}`);
  const mix = [
    { pairs: at('pairs.tsv'), lay: 3, expert: 0 },
    { from: 'glossary', lay: 0.1, expert: 0.1 },
  ];
  const set = [
    `model.from=${flan.folder}`,
    'model.lora={"rank":2}',
    'model.maxLength=80',
    'pretrain.steps=2',
    'finetune.steps=2',
    'finetune.heldOut=0',
    `finetune.mix=${JSON.stringify(mix)}`,
  ];
  const run = () => kba(['run', 'examples/quickstart/recipe.json', '--out', at('run'), '--set', ...set]);
  expect(run()).toMatchObject({ status: 0 });
  expect(summaryOf(at('run'), 'mix')[0]).toMatchObject({
    examples: 3,
    faults: { facts: 1, junk: 1, similar: 1, guessed: 1, length: 1 },
  });
  expect(JSON.parse(readFileSync(at('run/mix/train.jsonl'), 'utf8').split('\n')[0]).target).toBe(
    'The kidney pain is mild.',
  );
  expect(readdirSync(at('run/finetuned')).sort()).toEqual(['adapter_config.json', 'adapter_model.safetensors']);
  expect(readFileSync(at('run/report.html'), 'utf8')).toContain('Fine-tuning mix');
  expect(run().stderr).not.toMatch(/\[\d+s\]/);
});

test('a pretrained model can be scored as it is, but a new one must be trained', () => {
  const run = (...set) =>
    kba([
      'run',
      'examples/quickstart/recipe.json',
      '--out',
      at('as-is'),
      '--set',
      'pretrain.steps=0',
      'finetune.steps=0',
      ...set,
    ]);
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('no other stage trains') });
  expect(run(`model.from=${flan.folder}`, 'model.maxLength=80')).toMatchObject({ status: 0 });
  expect(['scores.json', 'finetuned'].map((name) => existsSync(at('as-is', name)))).toEqual([true, false]);
});

test('kba doctor says which device is used, and how to mend what is missing', () => {
  const { device, findings } = JSON.parse(kba(['doctor', '--json', '--device-id', '99']).stdout);
  const { status, stdout } = kba(['doctor', '--device-id', '99']);
  expect([device, status]).toEqual(['cpu', 0]);
  expect(stdout).toContain(findings.find(({ ok }) => ok === false).fix);
});
