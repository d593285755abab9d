import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '@kba/seq2seq-runtime';
import { createSession } from '@kba/seq2seq-runtime/onnx';
import { afterAll, expect, test } from 'vitest';
import { expectSlopes, jitter } from '../../fixtures/finite-differences.js';
import { tokenizeExamples } from '../examples.js';
import { multiply } from '../graph/arithmetic.js';
import { gradientOutputs, gradientsIn } from '../graph/gradients.js';
import { Graph } from '../graph/graph.js';
import { createNetwork, exportNetwork, gtrxl, learnWordPiece, loadNetwork, train } from '../index.js';
import { firstWeights } from '../network.js';
import { createObjective } from '../objective.js';
import { segmentAttention } from './segment-attention.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const [LENGTH, HIDDEN] = [9, 4];

/** One layer over 9 positions in segments of 3. The loss is on the output at one position. */
async function layer(stack, memory, position, differentiable = false) {
  const graph = new Graph({ differentiable });
  const x = graph.parameter('x', [1, LENGTH, HIDDEN], { deviation: 1 });
  const pass = { graph, stack, offset: 0, queries: LENGTH, keys: LENGTH, cached: (_, latest) => latest };
  const y = segmentAttention(pass, { heads: 2, hidden: HIDDEN, maxLength: 12, segment: 3, memory })(x, 'a');
  const here = graph.constant(new Float32Array(LENGTH).fill(1, position, position + 1), [LENGTH, 1]);
  const weights = firstWeights(graph, 0);
  jitter(weights);
  const loss = multiply(y, here);
  const session = await createSession(graph.build({ loss, ...gradientOutputs(loss) }), { device: 'cpu', threads: 1 });
  afterwards.push(session);
  const run = () => session.run(Object.fromEntries(weights));
  const gradients = gradientsIn(await run(), weights);
  const reached = [...Array(LENGTH).keys()].filter((i) => Math.abs(gradients.get('x').data[i * HIDDEN]) > 1e-6);
  return { weights, gradients, reached, loss: async () => (await run()).loss.data.reduce((a, b) => a + b) };
}
const afterwards = [];
afterAll(() => Promise.all(afterwards.map((session) => session.dispose())));

test.each([
  ['encoder', 2, 4, [1, 2, 3, 4, 5]],
  ['encoder', 0, 4, [3, 4, 5]],
  ['decoder', 3, 7, [3, 4, 5, 6, 7]],
  ['decoder', 3, 1, [0, 1]],
])('in the %s with a memory of %i, position %i depends on %j', async (stack, memory, position, seen) => {
  expect((await layer(stack, memory, position)).reached).toEqual(seen);
});

test('memory is read, but no gradient flows into its states', async () => {
  const [whole, stopped] = [await layer('decoder', 3, 7), await layer('decoder', 3, 7, true)];
  expect(await stopped.loss()).toBeCloseTo(await whole.loss(), 5);
  expect(stopped.reached).toEqual([6, 7]);
  // The layer's own weights still learn from what they make of the memory.
  await expectSlopes(new Map([...stopped.weights].filter(([name]) => name !== 'x')), stopped.gradients, stopped.loss);
});

test('positions are relative: the same states a segment later give the same output, and in another order do not', async () => {
  const outputAt = async (position, order) => {
    const { weights, loss } = await layer('decoder', 3, position);
    const { data } = weights.get('x');
    const states = data.slice();
    for (const [i, from] of order.entries()) data.set(states.subarray(from * HIDDEN, (from + 1) * HIDDEN), i * HIDDEN);
    return loss();
  };
  const first = await outputAt(4, [0, 1, 2, 3, 4]);
  expect(await outputAt(7, [8, 8, 8, 0, 1, 2, 3, 4])).toBeCloseTo(first, 5);
  expect(await outputAt(4, [2, 1, 0, 3, 4])).not.toBeCloseTo(first, 3);
});

const tokenizer = learnWordPiece([]);
const networkOf = (options) =>
  createNetwork(
    gtrxl(tokenizer, { layers: 2, heads: 2, hidden: 16, maxLength: 12, segment: 3, ...options }),
    tokenizer,
  );
const examples = [
  ['a b c d e f g h i j k l', 'l k j i h g f e d c b a'],
  ['x y', 'y x'],
  ['q r s t u', 'u t s r q'],
].map(([input, target]) => ({ task: 'turn', style: 'lay', input, target }));
const [inputs, targets] = ['input', 'target'].map((side) => examples.map((example) => example[side]));

test('there is a gate after each sublayer, and its bias starts at 2', () => {
  const biases = [...networkOf().weights].filter(([name]) => name.endsWith('.gate.bias'));
  expect(biases).toHaveLength(2 * (2 + 3));
  expect(new Set(biases.flatMap(([, { data }]) => [...data]))).toEqual(new Set([2]));
});

test.each([false, true])(
  'nothing passes between examples, and the export agrees with training, with copy gate %s',
  async (copyGate) => {
    const network = networkOf({ copyGate });
    jitter(network.weights);
    const batch = tokenizeExamples(examples, network).tasks.get('turn');
    const objective = await createObjective(network, { dropout: 0, device: 'cpu' });
    const together = (await objective.differentiate(batch)).losses.map((loss) => expect.closeTo(loss, 3));
    for (const [i, example] of batch.entries()) expect(await objective.evaluate([example])).toEqual([together[i]]);
    await objective.dispose();
    await exportNetwork(network, folder);
    const model = await loadModel(folder, { device: 'cpu' });
    const scores = await model.score(inputs, targets, { style: 'lay' }).finally(model.dispose);
    expect(scores.map(({ score }) => -score)).toEqual(together);
  },
);

test('it learns outputs of several segments, and is saved and loaded as itself', async () => {
  const settings = { steps: 150, batchSize: 3, learningRate: 0.01, dropout: 0, device: 'cpu', threads: 1 };
  const { network } = await train(networkOf({ layers: 1 }), examples, settings);
  await exportNetwork(network, folder);
  expect((await loadNetwork(folder)).architecture.config).toEqual(network.architecture.config);
  const model = await loadModel(folder, { device: 'cpu' });
  const outputs = await model.generate(inputs, { style: 'lay', beams: 2 }).finally(model.dispose);
  expect(outputs.map(([{ text }]) => text)).toEqual(targets);
});
