import { createHash } from 'node:crypto';
import type { Tokenizer } from '@kba/seq2seq-runtime';
import { bytesOf, type Tensor } from '@kba/seq2seq-runtime/onnx';
import type { Graph } from './graph/graph.js';
import type { Bert } from './load-bert.js';
import { lossGraph } from './loss-graph.js';
import type { Architecture } from './models/architecture.js';
import { randomStream } from './random.js';

/** Float32 tensors by name. */
export type Weights = ReadonlyMap<string, Tensor<Float32Array>>;

/** A model that can be trained and exported. */
export interface Network {
  readonly architecture: Architecture;
  readonly tokenizer: Tokenizer;
  /** The weights that training changes. With an adapter, those are the adapter's. */
  readonly weights: Weights;
  /** The pretrained model under an adapter. */
  readonly base?: Base;
  /** The BERT whose vectors the encoder reads. */
  readonly bert?: Bert;
}

/** A pretrained model whose weights stay as they are. */
export interface Base {
  /** Its hub id or folder. */
  readonly source: string;
  readonly weights: Weights;
}

/** A network with random weights, apart from those of its `base` or `bert`. */
export function createNetwork(
  architecture: Architecture,
  tokenizer: Tokenizer,
  { seed = 0, base, bert }: { seed?: number; base?: Base; bert?: Bert } = {},
): Network {
  if (!architecture.embedder !== !bert)
    throw new RangeError('A BERT goes in two places: its config in the architecture, and itself in createNetwork.');
  if (bert && tokenizer.size > bert.config.vocabulary)
    throw new RangeError(`The tokenizer has more ids than ${bert.source}. Use that model's own tokenizer.`);
  const weights = firstWeights(lossGraph(architecture, { frozen: base?.weights }).graph, seed);
  return { architecture, tokenizer, weights, ...(base && { base }), ...(bert && { bert }) };
}

/** The values that a graph's parameters start at. */
export function firstWeights({ parameters }: Graph, seed: number): Weights {
  const weights = [...parameters.values()].map(({ name, shape, initializer }) => {
    const data = new Float32Array(shape.reduce((a, b) => a * b, 1));
    const random = randomStream(seed, name);
    if ('constant' in initializer) data.fill(initializer.constant);
    else for (let i = 0; i < data.length; i++) data[i] = (random() - 0.5) * Math.sqrt(12) * initializer.deviation;
    return [name, { data, dims: shape }] as const;
  });
  return new Map(weights);
}

/** Weights of the same shapes, with each tensor's values passed through a function. */
export function mapWeights(weights: Weights, map: (data: Float32Array) => Float32Array): Weights {
  return new Map([...weights].map(([name, { data, dims }]) => [name, { data: map(data), dims }]));
}

/** Weights that can be changed apart from these. */
export const copyWeights = (weights: Weights): Weights => mapWeights(weights, (data) => data.slice());

/** A SHA-256 of the weights' values. */
export function digestWeights(weights: Weights): string {
  const hash = createHash('sha256');
  for (const { data } of weights.values()) hash.update(bytesOf(data));
  return hash.digest('hex');
}
