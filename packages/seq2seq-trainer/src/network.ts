import type { Tokenizer } from '@kba/seq2seq-runtime';
import type { Tensor } from '@kba/seq2seq-runtime/onnx';
import { lossGraph } from './loss-graph.js';
import type { Architecture } from './models/architecture.js';
import { randomStream } from './random.js';

/** Float32 tensors by name. */
export type Weights = ReadonlyMap<string, Tensor<Float32Array>>;

/** A model that can be trained and exported. */
export interface Network {
  readonly architecture: Architecture;
  readonly tokenizer: Tokenizer;
  readonly weights: Weights;
}

/** A network with random weights. */
export function createNetwork(architecture: Architecture, tokenizer: Tokenizer, { seed = 0 } = {}): Network {
  const parameters = [...lossGraph(architecture).graph.parameters.values()];
  const weights = parameters.map(({ name, shape, initializer }) => {
    const data = new Float32Array(shape.reduce((a, b) => a * b, 1));
    const random = randomStream(seed, name);
    if ('constant' in initializer) data.fill(initializer.constant);
    else for (let i = 0; i < data.length; i++) data[i] = (random() - 0.5) * Math.sqrt(12) * initializer.deviation;
    return [name, { data, dims: shape }] as const;
  });
  return { architecture, tokenizer, weights: new Map(weights) };
}

/** Weights of the same shapes, with each tensor's values passed through a function. */
export function mapWeights(weights: Weights, map: (data: Float32Array) => Float32Array): Weights {
  return new Map([...weights].map(([name, { data, dims }]) => [name, { data: map(data), dims }]));
}
