import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { unpack } from '../../packages/seq2seq-runtime/fixtures/unpack.js';
import { TRIAL } from '../../packages/seq2seq-runtime/src/cuda/machine.js';
import { searchGraph } from '../../packages/seq2seq-runtime/src/search.js';
import { networkOn, TINY_BERT } from '../../packages/seq2seq-trainer/fixtures/bert-vectors.js';
import { judgeGraphs } from '../../packages/seq2seq-trainer/src/adversarial/judge.js';
import { gradientOutputs } from '../../packages/seq2seq-trainer/src/graph/gradients.js';
import { createNetwork, learnWordPiece, loadNetwork, transformer } from '../../packages/seq2seq-trainer/src/index.js';
import { inferenceGraphs } from '../../packages/seq2seq-trainer/src/inference-graphs.js';
import { lossGraph } from '../../packages/seq2seq-trainer/src/loss-graph.js';

const { kernels } = JSON.parse(readFileSync(new URL('kernels.json', import.meta.url), 'utf8'));
const TYPES = {
  Float32Array: 'float32',
  Uint16Array: 'float16',
  Int32Array: 'int32',
  BigInt64Array: 'int64',
  Uint8Array: 'uint8',
};

/** Each operator and type in a graph that CUDA has no kernel for. Such a node would run on the CPU, between two copies. */
function unsupported({ inputs, initializers, nodes }) {
  const types = new Map([
    ...inputs.map(({ name, type }) => [name, type]),
    ...Array.from(initializers, ([name, { data }]) => [name, TYPES[data.constructor.name]]),
  ]);
  const found = new Set();
  for (const {
    op,
    inputs: [first, second],
    outputs,
    attributes,
  } of nodes) {
    const { types: data = [], indices } = kernels[op] ?? {};
    if (!data.includes(types.get(first))) found.add(`${op} of ${types.get(first)}`);
    if (indices && !indices.includes(types.get(second))) found.add(`${op} at ${types.get(second)}`);
    for (const name of outputs)
      types.set(name, { Cast: attributes?.to?.type, Equal: 'bool', Shape: 'int64' }[op] ?? types.get(first));
    if (op === 'TopK' || op === 'MaxPool') types.set(outputs[1], 'int64');
  }
  return [...found];
}

function trainingGraph({ architecture, base }, precision) {
  const { graph, weighted } = lossGraph(architecture, {
    dropout: true,
    differentiable: true,
    frozen: base?.weights,
    precision,
  });
  return graph.build(gradientOutputs(weighted));
}

test.each([false, true])("CUDA has every kernel of the paper's model, with copy gate %s", (copyGate) => {
  const tokenizer = learnWordPiece(['a b']);
  const network = createNetwork(transformer(tokenizer, { layers: 1, hidden: 8, copyGate }), tokenizer);
  const graphs = [trainingGraph(network), ...inferenceGraphs(network.architecture, { frozen: network.weights })];
  expect(graphs.flatMap(unsupported)).toEqual([]);
});

test('CUDA has every kernel of GTrXL with BERT, and of the discriminator', async () => {
  const network = await networkOn(TINY_BERT, { segment: 4 });
  const exported = inferenceGraphs(network.architecture, {
    frozen: new Map([...network.weights, ...network.bert.weights]),
  });
  const graphs = [trainingGraph(network), ...exported, ...judgeGraphs({ vocabulary: 9, embedding: 4, channels: 2 })];
  expect(graphs.flatMap(unsupported)).toEqual([]);
});

const folders = { t5: unpack('t5', afterAll).folder, flan: unpack('flan', afterAll).folder };

test.each(Object.keys(folders))('CUDA has every kernel of %s, in each precision and with an adapter', async (name) => {
  const [whole, adapted] = [await loadNetwork(folders[name]), await loadNetwork(folders[name], { lora: {} })];
  const graphs = ['float32', 'float16', 'int8'].flatMap((precision) => [
    trainingGraph(adapted, precision),
    ...inferenceGraphs(whole.architecture, { frozen: whole.weights, precision }),
  ]);
  expect([trainingGraph(whole), ...graphs].flatMap(unsupported)).toEqual([]);
});

test('CUDA has every kernel of the search and of the trial', () => {
  expect([searchGraph(), TRIAL].flatMap(unsupported)).toEqual([]);
});

test('the check finds a type and an operator that CUDA lacks', () => {
  const nodes = ['Pad', 'Det'].map((op) => ({ op, inputs: ['x'], outputs: [op] }));
  expect(unsupported({ inputs: [{ name: 'x', type: 'int32' }], initializers: [], nodes })).toEqual([
    'Pad of int32',
    'Det of int32',
  ]);
});
