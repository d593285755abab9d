import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '@kba/seq2seq-runtime';
import { afterAll, describe, expect, test } from 'vitest';
import { adamStep, zeroMoments } from './adam.js';
import { tokenizeExamples } from './examples.js';
import {
  createNetwork,
  exportNetwork,
  learnWordPiece,
  loadNetwork,
  train,
  transferExamples,
  transformer,
} from './index.js';
import { digestWeights } from './network.js';
import { createObjective } from './objective.js';
import { learningRateAt, resolveSettings } from './settings.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const pairs = [
  { expert: 'a x', lay: 'a y' },
  { expert: 'b c c x d e f', lay: 'b c c y d e f' },
  { expert: 'x f a b', lay: 'y f a b' },
];
const examples = [...transferExamples(pairs)];
const tokenizer = learnWordPiece([]);
const networkOf = (options = {}) =>
  createNetwork(transformer(tokenizer, { layers: 1, heads: 2, hidden: 32, maxLength: 12, ...options }), tokenizer);
const quick = { steps: 20, batchSize: 4, learningRate: 0.005, evaluateEvery: 6, device: 'cpu', threads: 2 };

test('a pair gives the two losses of equation 2, in both directions', () => {
  expect([...transferExamples([pairs[0]])].map((example) => Object.values(example).join('|'))).toEqual([
    'reconstruction|expert|a x|a x',
    'transfer|lay|a x|a y',
    'transfer|expert|a y|a x',
    'reconstruction|lay|a y|a y',
  ]);
});

test("Adam takes the steps that PyTorch's takes", () => {
  const tensors = (...values) => new Map([['w', { data: Float32Array.from(values), dims: [values.length] }]]);
  const weights = tensors(1, -2);
  const moments = zeroMoments(weights);
  for (const [i, gradients] of [tensors(0.5, 1e-8), tensors(-3, 0), tensors(0.25, 4)].entries()) {
    adamStep(weights, gradients, moments, { step: i + 1, learningRate: 0.1, scale: 1 });
  }
  for (const [i, expected] of [1.005223, -2.141632].entries())
    expect(weights.get('w').data[i]).toBeCloseTo(expected, 5);
});

test('the rate warms up, then holds or falls', () => {
  const rates = (decay) =>
    [1, 2, 3, 4, 5, 6].map((step) =>
      learningRateAt(step, resolveSettings({ steps: 6, warmup: 2, learningRate: 4, decay })),
    );
  expect([rates('none'), rates('linear')]).toEqual([
    [2, 4, 4, 4, 4, 4],
    [2, 4, 4, 3, 2, 1],
  ]);
});

test('clipping bounds the gradient', async () => {
  // Adam undoes a gradient's scale until that nears its epsilon, so a tiny bound all but stops it.
  const start = networkOf();
  const moved = async (clipNorm) => {
    const { network } = await train(start, examples, { ...quick, steps: 1, clipNorm });
    const before = start.weights.get('embedding.weight').data;
    return Math.max(...network.weights.get('embedding.weight').data.map((value, i) => Math.abs(value - before[i])));
  };
  expect(await moved(0)).toBeCloseTo(0.005, 4);
  expect(await moved(1e-10)).toBeLessThan(0.00005);
});

test('a run that is stopped again and again reaches the same weights and history', async () => {
  const options = { ...quick, dropout: 0.3, warmup: 3, validation: examples.slice(0, 4) };
  const unbroken = await train(networkOf({ copyGate: true }), examples, options);
  const checkpoint = join(folder, 'resume.safetensors');
  const seen = [];
  const attempt = (stopAt) => {
    const stop = new AbortController();
    const onProgress = ({ done }) => seen.push(done) && done === stopAt && stop.abort(new Error('stopped'));
    return train(networkOf({ copyGate: true }), examples, { ...options, checkpoint, signal: stop.signal, onProgress });
  };
  for (const step of [1, 6, 15]) await expect(attempt(step)).rejects.toThrow('stopped');
  const resumed = await attempt();
  expect(seen).toEqual(Array.from({ length: 20 }, (_, i) => i + 1));
  expect(digestWeights(resumed.network.weights)).toBe(digestWeights(unbroken.network.weights));
  expect(resumed.history).toEqual(unbroken.history);

  await expect(train(networkOf({ copyGate: true }), examples.slice(1), { ...options, checkpoint })).rejects.toThrow(
    'other data',
  );
  truncateSync(checkpoint, 50_000);
  await expect(attempt()).rejects.toThrow('cut short');
});

test('training stops early and gives the best weights, not the last', async () => {
  const validation = [{ task: 'transfer', style: 'lay', input: 'a x', target: 'q r s t' }];
  const result = await train(networkOf(), examples, { ...quick, steps: 500, patience: 2, validation });
  expect(result.steps).toBe(result.bestStep + 12);
  const atBest = await train(networkOf(), examples, { ...quick, steps: result.bestStep });
  expect(digestWeights(result.network.weights)).toBe(digestWeights(atBest.network.weights));
});

test('long examples are counted, and what cannot be trained is explained', async () => {
  expect(await train(networkOf({ maxLength: 4 }), examples, { ...quick, steps: 1 })).toMatchObject({ tooLong: 4 });
  await expect(train(networkOf({ maxLength: 1 }), examples, quick)).rejects.toThrow('Raise maxLength');
  await expect(train(networkOf(), [], quick)).rejects.toThrow('no examples');
  await expect(train(networkOf(), [{ ...examples[0], style: 'legal' }], quick)).rejects.toThrow('expert and lay');
  await expect(train(networkOf(), examples, { ...quick, learningRate: 1e30 })).rejects.toThrow('diverged');
});

describe.each([false, true])('an exported model with copy gate %s', async (copyGate) => {
  const { network } = await train(networkOf({ layers: 2, copyGate }), examples, {
    ...quick,
    steps: 200,
    batchSize: 12,
    dropout: 0,
    decay: 'linear',
  });
  const path = join(folder, `model-${copyGate}`);
  await exportNetwork(network, path);
  const model = await loadModel(path, { device: 'cpu' });
  afterAll(() => model.dispose());
  const best = async (texts, options) => (await model.generate(texts, options)).map(([hypothesis]) => hypothesis);

  test('writes the style that it is asked for', async () => {
    for (const style of ['lay', 'expert']) {
      const outputs = await best(
        pairs.map(({ expert }) => expert),
        { style },
      );
      expect(outputs.map(({ text }) => text)).toEqual(pairs.map((pair) => pair[style]));
    }
  });

  test('scores a batch through its cache as the training graph scores each text alone', async () => {
    const inputs = ['f e x x a', 'c', 'a b a b x c d e', 'x d'];
    const objective = await createObjective(network, { dropout: 0, device: 'cpu' });
    const finished = (await best(inputs, { style: 'lay' }))
      .map((output, i) => ({ ...output, input: inputs[i] }))
      .filter((output) => output.finished);
    expect(finished.length).toBeGreaterThan(1);
    for (const { input, text, score } of finished) {
      const { tasks } = tokenizeExamples([{ task: 't', style: 'lay', input, target: text }], network);
      expect(-(await objective.evaluate(tasks.get('t')))[0]).toBeCloseTo(score, 3);
    }
    await objective.dispose();
  });

  test('reports its limits instead of cutting silently', async () => {
    await expect(best(['a', 'a '.repeat(13)], { style: 'lay' })).rejects.toThrow(
      'Text 2 has 13 tokens, but the model takes 12',
    );
    expect(await best([pairs[1].expert], { style: 'lay', maxLength: 2 })).toMatchObject([
      { text: 'b c', finished: false },
    ]);
    expect(await best(['a '.repeat(12)], { style: 'lay' })).toHaveLength(1);
    await expect(best(['a'], { style: 'legal' })).rejects.toThrow('expert or lay');
  });

  test('loads again for training, and a damaged or later folder is refused', async () => {
    const loaded = await loadNetwork(path);
    expect([digestWeights(loaded.weights), loaded.architecture.config]).toEqual([
      digestWeights(network.weights),
      network.architecture.config,
    ]);
    truncateSync(join(path, 'decoder.onnx'), 1000);
    await expect(loadModel(path)).rejects.toThrow('decoder.onnx is cut short or changed');
    const manifest = join(path, 'kba-model.json');
    writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(/"version": \d+/, '"version": 99'));
    await expect(loadModel(path)).rejects.toThrow('Upgrade kba');
  });
});
