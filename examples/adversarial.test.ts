import { readFileSync, writeFileSync } from 'node:fs';
import { createReward, loadRecipe, runRecipe } from '@kba/pipeline';
import { loadNetwork, saveNetwork } from '@kba/seq2seq-trainer';
import { afterAll, expect, test } from 'vitest';
import { unpack } from '../packages/seq2seq-runtime/fixtures/unpack.js';
import { kba, scratch } from './harness.js';

const at = scratch();
const flan = unpack('flan', afterAll);

test.each([
  ['bleu', 1],
  ['meteor', 0.999],
  ['ter', 1],
  ['sari', 1],
  ['facts', 1],
])('the reward %s is %d for the reference, and less without its "not"', (name, best) => {
  const [source, plain] = [
    'Do not administer more than 5 mg of warfarin daily.',
    'Do not give more than 5 mg of warfarin a day.',
  ];
  const rewardOf = (output) => createReward(name)({ source, output, references: [plain] });
  expect(rewardOf(plain)).toBeCloseTo(best, 2);
  expect(rewardOf('Give more than 5 mg of warfarin a day.')).toBeLessThan(best - 0.05);
  expect(rewardOf('x '.repeat(40))).toBeGreaterThanOrEqual(0);
});

// Newsela's usual split has a file for each side.
const lines = (text, count) => Array.from({ length: count }, (_, i) => `${text} ${i}\n`).join('');
for (const [name, count] of Object.entries({ train: 8, valid: 3, test: 2 })) {
  writeFileSync(at(`${name}.src`), lines(`${name[1]} mg`, count));
  writeFileSync(at(`${name}.dst`), lines(name[1], count));
}
writeFileSync(at('brief.js'), 'export const brief = ({ output }) => 1 / (1 + output.length);');
writeFileSync(at('package.json'), '{"type": "module"}');
writeFileSync(
  at('recipe.json'),
  JSON.stringify({
    version: 1,
    corpus: { pairs: 'train.src' },
    model: { from: 'adapter', maxLength: 12 },
    pretrain: { steps: 0 },
    finetune: { steps: 0, mix: [{ pairs: 'train.src', expert: 0, checked: false }], validation: 'valid.src' },
    adversarial: {
      steps: 30,
      batchSize: 4,
      learningRate: 0.02,
      evaluateEvery: 15,
      reward: { discriminator: 0.1, brief: 1 },
      modules: 'brief.js',
      discriminator: { steps: 2, batchSize: 4 },
    },
    score: { pairs: 'test.src', to: ['lay'] },
  }),
);
await saveNetwork(
  await loadNetwork(flan.folder, { lora: {}, prompts: { lay: 'left', expert: 'right' } }),
  at('adapter'),
);

test("a recipe trains a T5 adapter on a reward of the user's own, and resumes", async () => {
  const [recipe, stop, steps] = [await loadRecipe(at('recipe.json')), new AbortController(), []];
  const onEvent = ({ stage, unit, done }) =>
    stage === 'adversarial' && unit === 'steps' && steps.push(done) === 5 && stop.abort('stop');
  const options = { out: at('run'), device: 'cpu', threads: 1, onEvent };
  await expect(runRecipe(recipe, { ...options, signal: stop.signal })).rejects.toBe('stop');
  const { stages } = await runRecipe(recipe, options);
  expect(steps).toEqual(Array.from({ length: 30 }, (_, i) => i + 1));
  const { history } = stages.adversarial.summary;
  expect(history.at(-1).rewards.brief).toBeGreaterThan(2 * history[0].rewards.brief);
  const adapterOf = (folder) => readFileSync(at(folder, 'adapter_model.safetensors'));
  expect(adapterOf('run/model').equals(adapterOf('run/adversarial'))).toBe(true);
  expect(adapterOf('run/model').equals(adapterOf('adapter'))).toBe(false);
});

test.each([
  ['export const short = () => 1;', 'There is no reward "brief". The rewards are discriminator, bleu'],
  ['export default () => 1;', 'faulty.js: it exports no reward'],
  ['export const sari = () => 1;', 'faulty.js: sari is the name of a built-in reward'],
  ['export const brief = () => {};', 'faulty.js: the reward brief gave undefined'],
  ['export const brief = ({ text }) => text.length;', 'faulty.js: the reward brief failed'],
])('the module %j gets a clear error', (code, message) => {
  writeFileSync(at('faulty.js'), code);
  const set = [`adversarial.modules=${at('faulty.js')}`, 'adversarial.reward.discriminator=0'];
  const { status, stderr } = kba(['run', at('recipe.json'), '--out', at('faulty'), '--device', 'cpu', '--set', ...set]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
