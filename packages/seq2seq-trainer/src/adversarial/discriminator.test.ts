import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { expectSlopes, jitter } from '../../fixtures/finite-differences.js';
import { descend, zeroMoments } from '../adam.js';
import {
  createDiscriminator,
  createNetwork,
  learnWordPiece,
  loadDiscriminator,
  saveDiscriminator,
  transformer,
} from '../index.js';
import { randomStream } from '../random.js';
import { createJudge } from './judge.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const tokenizer = learnWordPiece([]);
const generator = createNetwork(transformer(tokenizer, { layers: 1, hidden: 8 }), tokenizer);
const device = { device: 'cpu', threads: 1 };
const pair = (source, target) => ({ source: Int32Array.from(source), target: Int32Array.from(target) });
const human = [pair([5, 6, 7, 8, 9, 10, 11, 12, 13], [5, 6, 20, 9, 10]), pair([7, 8], [8])];
const machine = [pair([5, 6, 7], [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 21])];

async function judgeOf(options) {
  const discriminator = createDiscriminator(generator, options);
  const judge = await createJudge(discriminator, device);
  return { judge, weights: discriminator.weights, discriminator };
}

test('the gradient of every tensor matches finite differences', async () => {
  const { judge, weights } = await judgeOf({ embedding: 4, channels: 3 });
  jitter(weights);
  const { gradients } = await judge.differentiate(human, machine);
  for (const [name, { data }] of gradients) expect(Math.max(...data.map(Math.abs)), name).toBeGreaterThan(1e-3);
  await expectSlopes(weights, gradients, async () => (await judge.evaluate(human, machine)).loss);
  await judge.dispose();
});

test('padding does not change a verdict, and neither does saving', async () => {
  const { judge, weights, discriminator } = await judgeOf();
  jitter(weights);
  const together = await judge.humanness([...human, ...machine]);
  for (const [i, one] of [...human, ...machine].entries())
    expect((await judge.humanness([one]))[0]).toBeCloseTo(together[i], 5);
  await judge.dispose();
  await saveDiscriminator(discriminator, join(folder, 'd.safetensors'));
  expect(await loadDiscriminator(join(folder, 'd.safetensors'))).toEqual(discriminator);
  await expect(loadDiscriminator(folder)).rejects.toThrow('is a folder. Name the .safetensors file');
});

test('it separates held-out pairs that only their source tells apart', async () => {
  const random = randomStream('pairs');
  const sentence = () => Array.from({ length: 5 + 6 * random() }, () => 5 + Math.floor(40 * random()));
  // A person shortens the source. The machine writes as good a shortening, but of another sentence.
  const draw = (count) => {
    const sources = Array.from({ length: count }, sentence);
    const shortened = (ids) => ids.filter(() => random() < 0.8).concat(3);
    return [sources.map((ids) => pair(ids, shortened(ids))), sources.map((ids) => pair(ids, shortened(sentence())))];
  };
  const { judge, weights } = await judgeOf({ embedding: 8, channels: 4 });
  const [heldOut, moments] = [draw(100), zeroMoments(weights)];
  expect((await judge.evaluate(...heldOut)).accuracy).toBeLessThan(0.75);
  for (let step = 1; step <= 120; step++) {
    const { gradients } = await judge.differentiate(...draw(8));
    descend(weights, gradients, moments, { step, learningRate: 0.01, clipNorm: 0 });
  }
  expect((await judge.evaluate(...heldOut)).accuracy).toBeGreaterThan(0.9);
  await judge.dispose();
});
