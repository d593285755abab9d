import { describe, expect, test } from 'vitest';
import { expectSlopes, jitter } from '../fixtures/finite-differences.js';
import { tokenizeExamples } from './examples.js';
import { createNetwork, gtrxl, learnWordPiece, transformer } from './index.js';
import { t5 } from './models/t5.js';
import { createObjective, lossByTask } from './objective.js';
import { randomStream } from './random.js';

const examples = [
  { task: 'mask', style: 'lay', input: 'a b [MASK] a a', target: 'a b c a a' },
  { task: 'mask', style: 'expert', input: '[MASK] d', target: 'e d' },
  { task: 'delete', style: 'expert', input: 'c a b a', target: 'c a a b f a b' },
];

function t5Network(tokenizer, { gated, lora }) {
  const sizes = { hidden: 8, heads: 2, headWidth: 3, feedForward: 12, encoderLayers: 1, decoderLayers: 2, buckets: 4 };
  const prompts = { lay: 'a', expert: 'b c' };
  const config = {
    ...sizes,
    vocabulary: tokenizer.size,
    maxDistance: 6,
    epsilon: 1e-6,
    maxLength: 9,
    prompts,
    gated,
    tied: !gated,
  };
  const whole = createNetwork(t5(config), tokenizer);
  return lora
    ? createNetwork(t5({ ...config, lora }), tokenizer, { base: { source: '', weights: whole.weights } })
    : whole;
}

const LORA = { rank: 2, alpha: 3, targets: ['q', 'k', 'v', 'o', 'wi_0', 'wi_1', 'wo'] };

function setUp({ copyGate, t5: kind, gated, repeats = 1, hidden = 8 }) {
  const tokenizer = learnWordPiece(['a b c d e f']);
  const network = kind
    ? t5Network(tokenizer, kind)
    : createNetwork((gated ? gtrxl : transformer)(tokenizer, { layers: 2, heads: 2, hidden, copyGate }), tokenizer);
  jitter(network.weights);
  const batch = [...tokenizeExamples(Array(repeats).fill(examples).flat(), network).tasks.values()].flat();
  return { network, batch };
}

describe.each([
  { copyGate: false, dropout: 0, threads: 1 },
  { copyGate: true, dropout: 0, threads: 1 },
  { copyGate: false, dropout: 0.3, threads: 2 },
  { copyGate: true, dropout: 0.3, threads: 2 },
  { gated: true, copyGate: true, dropout: 0.3, threads: 1 },
  { t5: { gated: false }, dropout: 0.3, threads: 1 },
  { t5: { gated: true }, dropout: 0, threads: 2 },
  { t5: { gated: true, lora: LORA }, dropout: 0, threads: 1 },
])('%j', ({ dropout, threads, ...model }) => {
  test('the gradient of every tensor matches finite differences', async () => {
    const { network, batch } = setUp(model);
    const objective = await createObjective(network, { dropout, threads, device: 'cpu' });
    const run = () => objective.differentiate(batch, randomStream(1));
    const loss = async () => [...lossByTask(batch, (await run()).losses).values()].reduce((a, b) => a + b);
    await expectSlopes(network.weights, (await run()).gradients, loss);
    await objective.dispose();
  });
});

test("over a base in int8, an adapter's gradient points the same way", async () => {
  const { network, batch } = setUp({ t5: { gated: true, lora: LORA } });
  const [exact, rough] = await Promise.all(
    ['float32', 'int8'].map(async (precision) => {
      const objective = await createObjective(network, { dropout: 0, precision, device: 'cpu' });
      const { gradients } = await objective.differentiate(batch, randomStream(1)).finally(objective.dispose);
      return [...gradients.values()].flatMap(({ data }) => [...data]);
    }),
  );
  const error = Math.hypot(...exact.map((value, i) => value - rough[i])) / Math.hypot(...exact);
  expect(error).toBeGreaterThan(0);
  expect(error).toBeLessThan(0.15);
});

test('threads agree on a batch that is large enough to be split and full of repeated tokens', async () => {
  const { network, batch } = setUp({ copyGate: true, repeats: 200, hidden: 64 });
  const runs = [];
  for (const threads of [1, 4, 4]) {
    const objective = await createObjective(network, { dropout: 0.1, threads, device: 'cpu' });
    runs.push((await objective.differentiate(batch, randomStream(1))).gradients);
    await objective.dispose();
  }
  for (const [name, { data }] of runs[0]) {
    const [first, second] = [runs[1].get(name).data, runs[2].get(name).data];
    expect(Buffer.from(second.buffer).equals(Buffer.from(first.buffer)), name).toBe(true);
    expect(Math.max(...data.map((value, i) => Math.abs(value - first[i]))), name).toBeLessThan(1e-4);
  }
});

test.each([false, true])('padding does not change a loss, with copy gate %s', async (copyGate) => {
  const { network, batch } = setUp({ copyGate });
  const objective = await createObjective(network, { dropout: 0.5, device: 'cpu' });
  const together = await objective.evaluate(batch);
  for (const [i, example] of batch.entries())
    expect((await objective.evaluate([example]))[0]).toBeCloseTo(together[i], 3);
  await objective.dispose();
});

test('each task weighs the same, however many tokens it has', () => {
  const batch = [
    { task: 'a', target: [1] },
    { task: 'b', target: [1, 1] },
    { task: 'b', target: [1, 1, 1, 1, 1, 1] },
  ];
  expect(Object.fromEntries(lossByTask(batch, [3, 4, 12]))).toEqual({ a: 3, b: 2 });
});
