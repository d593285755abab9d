import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '@kba/seq2seq-runtime';
import { afterAll, expect, test } from 'vitest';
import { EXPECTED, largestError, networkOn, TINY_BERT } from '../fixtures/bert-vectors.js';
import { tokenizeExamples } from './examples.js';
import {
  createEmbeddingCache,
  createNetwork,
  exportNetwork,
  loadBert,
  loadNetwork,
  train,
  transformer,
} from './index.js';
import { digestWeights, mapWeights } from './network.js';
import { createObjective } from './objective.js';
import { readSafetensors, writeSafetensors } from './safetensors.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const examples = ['a b', 'c d e', 'f g h', 'i'].map((input) => ({ task: 'copy', style: 'lay', input, target: input }));
const quick = { steps: 6, batchSize: 2, learningRate: 0.01, device: 'cpu', threads: 1 };

async function copyOfBert(name, change = (tensors) => tensors) {
  cpSync(TINY_BERT, join(folder, name), { recursive: true });
  const file = join(folder, name, 'model.safetensors');
  await writeSafetensors(file, { tensors: change((await readSafetensors(file)).tensors), metadata: {} });
  return join(folder, name);
}

test('the sum of the last four layers is that of Transformers', async () => {
  expect(await largestError(TINY_BERT, EXPECTED.tiny)).toBeLessThan(1e-3);
});

test("an older checkpoint loads, with no prefix, TensorFlow's names and no type", async () => {
  const older = (name) =>
    name.replace('bert.', '').replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta');
  const source = await copyOfBert('older', (tensors) => new Map([...tensors].map(([name, one]) => [older(name), one])));
  const { model_type, ...config } = JSON.parse(readFileSync(join(source, 'config.json'), 'utf8'));
  writeFileSync(join(source, 'config.json'), JSON.stringify(config));
  expect((await loadBert(source)).digest).toBe((await loadBert(TINY_BERT)).digest);
});

test('another kind of model, and one with no safetensors, are refused with advice', async () => {
  const source = await copyOfBert('other');
  rmSync(join(source, 'model.safetensors'));
  await expect(loadBert(source)).rejects.toThrow('save_pretrained');
  writeFileSync(join(source, 'config.json'), '{"model_type": "roberta"}');
  await expect(loadBert(source)).rejects.toThrow(/config.json describes .*"roberta". Choose a BERT/);
  await expect(networkOn(TINY_BERT, { maxLength: 127 })).rejects.toThrow('takes 126 tokens');
  const { architecture, tokenizer } = await networkOn(TINY_BERT);
  expect(() => createNetwork(architecture, tokenizer)).toThrow('two places');
});

test('each sentence goes through BERT once, and a full cache gives the same weights', async () => {
  const [network, cache, stored] = [await networkOn(TINY_BERT), createEmbeddingCache(), []];
  const set = (key, vectors) => stored.push(key) && cache.set(key, vectors);
  const cached = await train(network, examples, { ...quick, embeddingCache: { ...cache, set } });
  expect(stored).toHaveLength(examples.length);
  const uncached = await train(network, examples, { ...quick, embeddingCache: createEmbeddingCache({ mebibytes: 0 }) });
  expect(digestWeights(uncached.network.weights)).toBe(digestWeights(cached.network.weights));
  expect([...network.weights.keys()].filter((name) => name.startsWith('bert.'))).toEqual([]);
});

test('the export holds BERT, and scores as training does', async () => {
  const source = await copyOfBert('gone');
  const network = await networkOn(source, { copyGate: true }, transformer);
  const lossesOf = async (one) => {
    const objective = await createObjective(one, { dropout: 0, device: 'cpu' });
    return objective.evaluate(tokenizeExamples(examples, one).tasks.get('copy')).finally(objective.dispose);
  };
  const losses = await lossesOf(network);
  await exportNetwork(network, join(folder, 'model'));
  rmSync(source, { recursive: true });
  const model = await loadModel(join(folder, 'model'), { device: 'cpu' });
  const texts = examples.map(({ input }) => input);
  const scores = await model.score(texts, texts, { style: 'lay' }).finally(model.dispose);
  expect(scores.map(({ score }) => -score)).toEqual(losses.map((loss) => expect.closeTo(loss, 3)));

  expect(await lossesOf(await loadNetwork(join(folder, 'model'), { base: TINY_BERT }))).toEqual(losses);
  const changed = await copyOfBert('changed', (tensors) => mapWeights(tensors, (data) => data.map((value) => -value)));
  await expect(loadNetwork(join(folder, 'model'), { base: changed })).rejects.toThrow('other weights than the BERT');
  expect(await lossesOf({ ...network, bert: await loadBert(changed) })).not.toEqual(losses);
});
