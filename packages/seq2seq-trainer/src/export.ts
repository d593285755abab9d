import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_FILES, MODEL_FORMAT, type ModelManifest, replaceFile, serializeGraph } from '@kba/seq2seq-runtime/onnx';
import { Graph, type Value } from './graph/graph.js';
import { concat, flatten } from './graph/shapes.js';
import type { Remember } from './models/architecture.js';
import type { Network } from './network.js';
import { digestWeights, saveNetwork } from './network-files.js';

/** The encoder, and a decoder that takes one token at a time and keeps a cache. */
function inferenceGraphs({ architecture, weights }: Network): { encoder: Uint8Array; decoder: Uint8Array } {
  const encoder = new Graph({ frozen: weights });
  const shape = ['batch', 'source'];
  const encoded = Object.entries(
    architecture.encode(encoder.input('input_ids', 'int32', shape), encoder.input('attention_mask', 'float32', shape)),
  );

  const decoder = new Graph({ frozen: weights });
  const ids = decoder.input('input_ids', 'int32', ['batch', 1]);
  const received = encoded.map(([name, { type, shape }]) => [name, decoder.input(`encoded.${name}`, type, shape)]);
  const outputs: Record<string, Value> = {};
  const remember: Remember = (name, latest, axis) => {
    const past = decoder.input(`past.${name}`, latest.type, latest.shape.with(axis, 'past'));
    outputs[`present.${name}`] = concat(past, latest, axis);
    return outputs[`present.${name}`];
  };
  const next = flatten(architecture.decode(ids, Object.fromEntries(received), 'past', remember).logProbabilities());
  // Only the best few tokens leave the graph: on CUDA, everything that leaves it is copied at every step.
  outputs.top_ids = decoder.reserve('top_ids', ['batch', 'k'], 'int64');
  outputs.top_log_probabilities = decoder.node('TopK', [next, decoder.input('top_k', 'int64', [1])], ['batch', 'k'], {
    alsoGives: [outputs.top_ids],
  });

  return {
    encoder: serializeGraph(
      encoder.build(Object.fromEntries(encoded.map(([name, value]) => [`encoded.${name}`, value]))),
    ),
    decoder: serializeGraph(decoder.build(outputs)),
  };
}

/** Writes a model folder that `loadModel` of `@kba/seq2seq-runtime` runs, and `loadNetwork` trains further. */
export async function exportNetwork(network: Network, folder: string): Promise<void> {
  const { encoder, decoder } = inferenceGraphs(network);
  const { config, styles } = network.architecture;
  const id = digestWeights(network.weights).slice(0, 12);
  const manifest: ModelManifest = { ...MODEL_FORMAT, id, styles, maxLength: config.maxLength, architecture: config };
  // The manifest goes first and comes back last, so that a folder with parts of two models never loads.
  await rm(join(folder, MODEL_FILES.manifest), { force: true });
  await saveNetwork(network, folder);
  await replaceFile(join(folder, MODEL_FILES.encoder), encoder);
  await replaceFile(join(folder, MODEL_FILES.decoder), decoder);
  await replaceFile(join(folder, MODEL_FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
}
