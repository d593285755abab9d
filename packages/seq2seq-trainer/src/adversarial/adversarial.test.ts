import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createWordPiece, SPECIAL_TOKENS } from '@kba/seq2seq-runtime';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { networkOn, TINY_BERT } from '../../fixtures/bert-vectors.js';
import {
  createDiscriminator,
  createNetwork,
  train,
  trainAdversarially,
  trainDiscriminator,
  transformer,
} from '../index.js';
import { digestWeights } from '../network.js';
import { randomStream } from '../random.js';
import { advantages } from './rewards.js';
import { drawToken } from './sampler.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const tokenizer = createWordPiece([...Object.values(SPECIAL_TOKENS), ...'abcdxy']);
const random = randomStream('toy');
const inputs = Array.from({ length: 160 }, () =>
  Array.from({ length: 4 }, () => 'abcdx'[Math.floor(5 * random())])
    .with(Math.floor(4 * random()), 'x')
    .join(' '),
);
const examplesOf = (rewrite) =>
  inputs.map((input) => ({ task: 'transfer', style: 'lay', input, target: rewrite(input) }));
// People always write y for x. The generator starts out doing so one time in four.
const human = examplesOf((input) => input.replaceAll('x', 'y'));
const examples = human.slice(40);
const common = { validation: human.slice(0, 40), device: 'cpu', threads: 1, seed: 1 };
const quick = { ...common, batchSize: 8, learningRate: 0.004, evaluateEvery: 20 };
const exact = { weight: 1, reward: ({ output, references }) => Number(references.includes(output)) };

let [generator, judged] = [];
beforeAll(async () => {
  const start = createNetwork(
    transformer(tokenizer, { layers: 1, heads: 2, hidden: 16, maxLength: 6, copyGate: true }),
    tokenizer,
  );
  const hesitant = examplesOf((input) => input.replace(/x/g, () => (random() < 0.25 ? 'y' : 'x')));
  const settings = {
    steps: 100,
    batchSize: 32,
    learningRate: 0.01,
    decay: 'linear',
    dropout: 0,
    device: 'cpu',
    threads: 1,
  };
  generator = (await train(start, hesitant, settings)).network;
  const fresh = createDiscriminator(generator, { embedding: 8, channels: 4 });
  judged = await trainDiscriminator(generator, fresh, examples, { ...quick, steps: 80, learningRate: 0.01 });
}, 120_000);

test("a sample's baseline is the mean reward of the others for its source", () => {
  expect(advantages([1, 0, 0.5, 7, 7, 7], 3)).toEqual([0.75, -0.75, 0, 0, 0, 0]);
});

test('tokens are drawn at their probabilities, the unlikely ones too', () => {
  const probabilities = [0.001, 0.6, 0.002, 0.397];
  const counts = [0, 0, 0, 0];
  for (let i = 0; i < 1000; i++) counts[drawToken(Float32Array.from(probabilities, Math.log), (i + 0.5) / 1000)]++;
  expect(counts).toEqual([1, 600, 2, 397]);
});

test('policy gradient alone raises the reward', async () => {
  const options = { ...quick, steps: 40, teacherForcing: false, rewards: { exact } };
  const { history } = await trainAdversarially(generator, examples, options);
  expect(history[0].reward).toBeLessThan(0.2);
  expect(history.at(-1).reward).toBeGreaterThan(0.6);
});

test('a reward that is the same for every sample teaches nothing, and training stops', async () => {
  const options = { ...quick, steps: 99, evaluateEvery: 2, patience: 2, teacherForcing: false };
  const flat = { weight: 1, reward: async ({ source }) => source.charCodeAt(0) };
  const { history, steps, bestStep } = await trainAdversarially(generator, examples, { ...options, rewards: { flat } });
  expect([steps, bestStep, history.at(-1).validation]).toEqual([4, 0, history[0].validation]);
});

test("the discriminator learns to tell people's held-out rewrites from the generator's", () => {
  expect(judged.history.find(({ step }) => step === judged.bestStep).accuracy).toBeGreaterThan(0.8);
});

test("on the discriminator's reward alone, the generator learns to fool it", async () => {
  const options = { ...quick, steps: 20, teacherForcing: false, discriminatorLearningRate: 1e-6 };
  const { history } = await trainAdversarially(generator, examples, {
    ...options,
    discriminator: judged.discriminator,
  });
  expect(history[1].reward).toBeGreaterThan(history[0].reward + 0.3);
  expect(history[1].discriminator.accuracy).toBeLessThan(history[0].discriminator.accuracy - 0.15);
});

test('under the whole schedule, it comes to write as people do', async () => {
  const options = { ...quick, steps: 40, rewards: { exact }, discriminator: judged.discriminator };
  const { history, bestStep, discriminator } = await trainAdversarially(generator, examples, options);
  expect(history.find(({ step }) => step === bestStep).rewards.exact).toBeGreaterThan(0.8);
  expect(digestWeights(discriminator.weights)).not.toBe(digestWeights(judged.discriminator.weights));
});

test('training goes on while the discriminator alone improves', async () => {
  const options = {
    ...quick,
    steps: 30,
    evaluateEvery: 10,
    patience: 1,
    teacherForcing: false,
    discriminatorWeight: 0,
  };
  const discriminator = createDiscriminator(generator, { embedding: 8, channels: 4 });
  expect(await trainAdversarially(generator, examples, { ...options, discriminator })).toMatchObject({
    steps: 30,
    bestStep: 0,
  });
});

test('with no reward the steps are teacher forcing, which lowers the held-out loss', async () => {
  const { history, bestStep } = await trainAdversarially(generator, examples, { ...quick, steps: 20 });
  expect(history[1].validation).toBeLessThan(0.7 * history[0].validation);
  expect(bestStep).toBe(20);
});

test.each(['discriminator', 'adversarial'])(
  'a stopped %s run on GTrXL with BERT resumes to the same result',
  async (kind) => {
    const network = await networkOn(TINY_BERT, { maxLength: 6, segment: 3 });
    const discriminator = createDiscriminator(network, { embedding: 4, channels: 2 });
    const settings = { ...quick, steps: 6, batchSize: 2, evaluateEvery: 2, validationSize: 4 };
    const run = (options) =>
      kind === 'discriminator'
        ? trainDiscriminator(network, discriminator, examples, { ...settings, ...options })
        : trainAdversarially(network, examples, { ...settings, discriminator, rewards: { exact }, ...options });
    const [stop, checkpoint, done] = [new AbortController(), join(folder, kind), []];
    const onProgress = (progress) => done.push(progress.done) === 3 && stop.abort('stopped');
    await expect(run({ checkpoint, onProgress, signal: stop.signal })).rejects.toBe('stopped');
    const [resumed, unbroken] = [await run({ checkpoint, onProgress }), await run()];
    expect(done).toEqual([1, 2, 3, 4, 5, 6]);
    const outcome = (result) => [
      result.history,
      ...[result.network, result.discriminator].map((one) => one && digestWeights(one.weights)),
    ];
    expect(outcome(resumed)).toEqual(outcome(unbroken));
    await expect(run({ checkpoint, seed: 2 })).rejects.toThrow('other data, settings');
  },
);

test.each([
  [{ samples: 1 }, 'samples is 1'],
  [{ teacherForcing: false }, 'nothing to learn from'],
  [{ validation: [] }, 'no example held out'],
  [{ rewards: { odd: { weight: 1, reward: () => Number.NaN } } }, 'The reward odd gave NaN'],
  [{ discriminator: { config: { vocabulary: 3 } } }, 'Create it for this generator'],
])('%j is refused', async (options, message) => {
  await expect(trainAdversarially(generator, examples, { ...quick, steps: 1, ...options })).rejects.toThrow(message);
});
