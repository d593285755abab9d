// Compares CUDA with the CPU, and prints the time of each. It fails on a machine where CUDA does not work.
// KBA_TEST_DEVICE=cpu puts the CPU on both sides, which checks only these tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chooseDevice, createSearch, loadEmbedder, loadModel } from '@kba/seq2seq-runtime';
import { createNetwork, exportModel, learnWordPiece, loadNetwork, train, transformer } from '@kba/seq2seq-trainer';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { unpack } from '../../packages/seq2seq-runtime/fixtures/unpack.js';
import { ROOT, scratch } from '../harness.js';

const TESTED = process.env.KBA_TEST_DEVICE ?? 'cuda';
const T5 = process.env.KBA_TEST_T5 ?? 'google/flan-t5-small';
const EMBEDDER = process.env.KBA_TEST_EMBEDDER ?? 'Xenova/all-MiniLM-L6-v2';

const at = scratch();
const sentences = readFileSync(join(ROOT, 'examples/quickstart/expert.txt'), 'utf8').split(/\r?\n/).slice(0, 64);
const times = [];

beforeAll(() => chooseDevice(TESTED));
afterAll(() => console.table(times));

/** The CPU's result and the tested device's. Each is run twice, and the second run is timed. */
async function onBoth(name, open, run) {
  const [results, seconds] = [[], []];
  for (const device of ['cpu', TESTED]) {
    const opened = await open({ device });
    expect(opened.device?.name ?? opened.device).toBe(device);
    await run(opened);
    const start = performance.now();
    results.push(await run(opened));
    seconds.push(+((performance.now() - start) / 1000).toFixed(3));
    await opened.dispose?.();
  }
  times.push({ name, 'CPU, s': seconds[0], [`${TESTED}, s`]: seconds[1] });
  return results;
}
const shareEqual = (a, b) => a.filter((value, i) => value === b[i]).length / a.length;
const textsOf = (results) => results.map(([{ text }]) => text);

// From Ampere on, CUDA multiplies float32 in TF32, and it multiplies int8 weights without rounding their inputs.
test.each([
  ['float32', 1, 0.9],
  ['float32', 4, 0.9],
  ['float16', 1, 0.85],
  ['int8', 1, 0.7],
])('T5 in %s with %i beams writes the same', async (precision, beams, least) => {
  await exportModel(T5, at(precision), { precision });
  const [cpu, tested] = await onBoth(
    `T5, ${precision}, ${beams} beams`,
    (options) => loadModel(at(precision), options),
    async (model) => textsOf(await model.generate(sentences, { style: 'lay', beams, maxLength: 40 })),
  );
  expect(shareEqual(cpu, tested)).toBeGreaterThanOrEqual(least);
});

test.each(
  ['t5', 'bart', 'marian'].flatMap((name) => [
    [name, 'merged'],
    [name, 'split'],
  ]),
)("Optimum's %s, %s, scores the same", async (name, decoder) => {
  const { folder, expected } = unpack(name, onTestFinished);
  const [cpu, tested] = await onBoth(
    `Tiny ${name}, ${decoder}`,
    (options) => loadModel(folder, { ...options, decoder, worker: true }),
    (model) => model.score(...[0, 1].map((side) => expected.pairs.map((pair) => pair[side]))),
  );
  expect(tested.map(({ score }) => score)).toEqual(cpu.map(({ score }) => expect.closeTo(score, 1)));
});

test('an embedder gives the same vectors', async () => {
  const [cpu, tested] = await onBoth(
    'Embedding',
    (options) => loadEmbedder(EMBEDDER, options),
    (embed) => embed(sentences),
  );
  const cosines = cpu.map((vector, row) => vector.reduce((sum, value, i) => sum + value * tested[row][i], 0));
  expect(Math.min(...cosines)).toBeGreaterThan(0.9999);
});

test('the search finds the same neighbours', async () => {
  const [source, target] = [1, 2].map((seed) => {
    const data = Float32Array.from({ length: 8000 * 384 }, (_, i) => (Math.sin(i * seed + seed) * 43758.5453) % 1);
    for (let start = 0; start < data.length; start += 384) {
      const row = data.subarray(start, start + 384);
      const norm = Math.hypot(...row);
      row.set(row.map((value) => value / norm));
    }
    return { data, dimensions: 384 };
  });
  const [cpu, tested] = await onBoth('Search, 8k × 8k', createSearch, (search) => search(source, target, { k: 4 }));
  expect(tested).toEqual(cpu);
});

test.each([
  [
    'the copy gate',
    async () => {
      const tokenizer = learnWordPiece(sentences);
      return createNetwork(transformer(tokenizer, { copyGate: true }), tokenizer);
    },
  ],
  ['an adapter', () => loadNetwork(T5, { lora: {}, maxLength: 64 })],
])('training %s has the same losses', async (name, create) => {
  const [network, examples] = [
    await create(),
    sentences.map((input) => ({ task: 'copy', style: 'lay', input, target: input })),
  ];
  const [cpu, tested] = await onBoth(
    `Training ${name}`,
    (options) => options,
    async (options) => {
      const { history } = await train(network, examples, { ...options, steps: 5, batchSize: 16, evaluateEvery: 1 });
      return history.map(({ training }) => training);
    },
  );
  expect(Math.max(...tested.map((loss, step) => Math.abs(loss / cpu[step] - 1)))).toBeLessThan(0.02);
});
