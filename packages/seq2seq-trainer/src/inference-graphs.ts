import type { GraphSpec } from '@kba/seq2seq-runtime/onnx';
import { Graph, type GraphOptions, type Value } from './graph/graph.js';
import { concat, flatten } from './graph/shapes.js';
import { embeddingsInput } from './loss-graph.js';
import type { Architecture, Remember } from './models/architecture.js';

const prefixed = (prefix: string, values: Readonly<Record<string, Value>>): Record<string, Value> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]));

/**
 * The encoder, and a decoder that takes one token at a time and keeps a cache. With `feedsEmbeddings`, an embedder's
 * vectors are an input, as in training. Otherwise it is part of the encoder.
 */
export function inferenceGraphs(
  architecture: Architecture,
  options: GraphOptions & { feedsEmbeddings?: boolean },
): [GraphSpec, GraphSpec] {
  const encoder = new Graph(options);
  const shape = ['batch', 'source'];
  const [source, mask] = [
    encoder.input('input_ids', 'int32', shape),
    encoder.input('attention_mask', 'float32', shape),
  ];
  const embedded = options.feedsEmbeddings
    ? embeddingsInput(encoder, architecture)
    : architecture.embedder?.embed(source, mask);
  const encoded = architecture.encode(source, mask, embedded);

  const decoder = new Graph(options);
  const rows = architecture.sharesEncoding ? 'rows' : 'batch';
  const ids = decoder.input('input_ids', 'int32', [rows, 1]);
  const received = Object.entries(encoded).map(([name, { type, shape }]) => [
    name,
    decoder.input(`encoded.${name}`, type, shape),
  ]);
  // Only the new position leaves the graph. Every output is copied into fresh memory, which the whole cache would fill.
  const added: Record<string, Value> = {};
  const remember: Remember = (name, latest, axis) => {
    added[name] = latest;
    return concat(decoder.input(`past.${name}`, latest.type, latest.shape.with(axis, 'past')), latest, axis);
  };
  const next = flatten(architecture.decode(ids, Object.fromEntries(received), 'past', remember).logProbabilities());
  // A run usually fetches only the best few tokens: on CUDA, everything that is fetched is copied at every step.
  const top_ids = decoder.reserve('top_ids', [rows, 'k'], 'int64');
  const top_log_probabilities = decoder.node('TopK', [next, decoder.input('top_k', 'int64', [1])], [rows, 'k'], {
    alsoGives: [top_ids],
  });
  return [
    encoder.build(prefixed('encoded', encoded)),
    decoder.build({ ...prefixed('latest', added), top_ids, top_log_probabilities, log_probabilities: next }),
  ];
}
