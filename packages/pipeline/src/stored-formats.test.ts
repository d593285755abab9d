import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readJsonLines } from '@kba/corpus/node';
import { loadModel } from '@kba/seq2seq-runtime';
import { loadNetwork } from '@kba/seq2seq-trainer';
import { parseClassifier } from '@kba/style-metrics';
import { afterAll, expect, test } from 'vitest';
import { loadExperiment, loadRecipe, parseRatingKey, parseRatings, runExperiment, runRecipe } from './index.js';

// Two runs of one recipe, as the first version of each format stored them. One was stopped at step 30 of fine-tuning.
const folder = mkdtempSync(join(tmpdir(), 'kba-'));
const at = (...names) => join(folder, ...names);
cpSync(new URL('../fixtures/v1', import.meta.url), folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

async function run(out) {
  const events = [];
  await runRecipe(await loadRecipe(at('recipe.json')), {
    out: at(out),
    device: 'cpu',
    onEvent: (event) => events.push(event),
  });
  return events;
}

test('a finished run is up to date, and still gives its report', async () => {
  const { stages } = JSON.parse(readFileSync(at('finished', 'run.json'), 'utf8'));
  expect((await run('finished')).filter(({ type, stage }) => type === 'start' && stage in stages)).toEqual([]);
  expect(readFileSync(at('finished', 'report.html'), 'utf8')).toContain('<h2>Scores</h2>');
});

test('its model still writes what it wrote', async () => {
  const model = await loadModel(at('finished', 'model'), { device: 'cpu' });
  const rewrites = await readJsonLines(at('finished', 'rewrites.jsonl'));
  expect(rewrites).toHaveLength(2);
  for (const { input, to, output } of rewrites)
    expect((await model.generate([input], { style: to }))[0][0].text).toBe(output);
  await model.dispose();
});

test('a stopped run goes on from its checkpoint to the same weights', async () => {
  expect((await run('stopped')).find(({ unit }) => unit === 'steps')).toMatchObject({ stage: 'finetune', done: 31 });
  const table = async (out) => [...(await loadNetwork(at(out, 'model'))).weights.get('embedding.weight').data];
  // Another CPU rounds differently.
  expect(await table('stopped')).toEqual((await table('finished')).map((value) => expect.closeTo(value, 3)));
});

test('a run folder of a later version is refused', async () => {
  const state = at('finished', 'run.json');
  writeFileSync(state, readFileSync(state, 'utf8').replace('"version": 1', '"version": 2'));
  await expect(run('finished')).rejects.toThrow('Upgrade kba');
});

// Version 2 of the model folder, and the first versions of the adapter, the classifier and the raters' files.
const later = (name) => fileURLToPath(new URL(`../fixtures/v2/${name}`, import.meta.url));
const stored = (name) => readFileSync(later(name), 'utf8');

test('a T5 model and its adapter still give what they gave', async () => {
  const { input, output, score } = JSON.parse(stored('expected.json'));
  const model = await loadModel(later('model'), { device: 'cpu' });
  expect((await model.generate([input], { style: 'lay' }))[0][0]).toMatchObject({
    text: output,
    score: expect.closeTo(score, 3),
  });
  await model.dispose();
  const { architecture, weights } = await loadNetwork(later('model'), { base: later('base') });
  expect([architecture.prompts, weights.size]).toEqual([{ lay: 'left', expert: 'right' }, 72]);
});

test('a classifier, a key and its ratings still open', () => {
  expect(parseClassifier(stored('classifier.json')).predict('kidney pain')).toEqual({
    style: 'lay',
    probability: expect.closeTo(JSON.parse(stored('expected.json')).probability, 9),
  });
  const ratings = parseRatings(stored('ratings.csv'), {
    file: 'ratings.csv',
    keys: [parseRatingKey(stored('rate.key.json'), 'key')],
  });
  expect(ratings).toMatchObject([
    { system: 'a', content: 5, understanding: 4, grammar: 3, output: 'Kidney pain.', lookups: [1, 0] },
  ]);
});

// Version 2 of the weights, and the first versions of the discriminator, the adversarial checkpoint and the experiment.
cpSync(new URL('../fixtures/v3', import.meta.url), at('v3'), { recursive: true });

test('a GTrXL with BERT still gives what it gave, and opens for training', async () => {
  const { input, output, score } = JSON.parse(readFileSync(at('v3', 'expected.json'), 'utf8'));
  const model = await loadModel(at('v3', 'model'), { device: 'cpu' });
  const [[best]] = await model.generate([input], { style: 'lay' });
  await model.dispose();
  expect(best).toMatchObject({ text: output, score: expect.closeTo(score, 4) });
  const { architecture, bert } = await loadNetwork(at('v3', 'model'), { base: at('v3', 'bert') });
  expect([architecture.config.type, bert.config.layers]).toEqual(['gtrxl', 5]);
});

test('an experiment goes on from the third step of adversarial training', async () => {
  const events = [];
  const options = { out: at('v3', 'runs'), device: 'cpu', onEvent: (event) => events.push(event) };
  expect(await runExperiment(await loadExperiment(at('v3', 'experiment.json')), options)).toHaveLength(1);
  expect(events.find(({ unit }) => unit === 'steps')).toMatchObject({ stage: 'adversarial', done: 4 });
  expect(events.find(({ type, stage }) => type === 'finish' && stage === 'discriminator').skipped).toBe(true);
});
