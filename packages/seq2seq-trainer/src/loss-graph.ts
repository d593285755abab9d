import { multiply, negate } from './graph/arithmetic.js';
import { Graph, type GraphOptions, type Value } from './graph/graph.js';
import { reshape } from './graph/shapes.js';
import type { Architecture } from './models/architecture.js';

/** Declares the inputs `sourceIds` and `sourceMask`. */
export const sourceInputs = (graph: Graph): [ids: Value, mask: Value] => [
  graph.input('sourceIds', 'int32', ['batch', 'source']),
  graph.input('sourceMask', 'float32', ['batch', 'source']),
];

/** Declares the input `sourceEmbeddings`, if an architecture has an embedder. */
export const embeddingsInput = (graph: Graph, { embedder }: Architecture): Value | undefined =>
  embedder && graph.input('sourceEmbeddings', 'float32', ['batch', 'source', embedder.width]);

/**
 * Runs a model under teacher forcing. `losses` is each target token's negative log-likelihood, and `weighted` is that
 * times the input `weights`; its sum is what training lowers. Both are [batch, target].
 */
export function lossGraph(
  architecture: Architecture,
  options?: GraphOptions,
): { graph: Graph; losses: Value; weighted: Value } {
  const graph = new Graph(options);
  const target = ['batch', 'target'];
  const encoded = architecture.encode(...sourceInputs(graph), embeddingsInput(graph, architecture));
  const prediction = architecture.decode(
    graph.input('previousIds', 'int32', target),
    encoded,
    0,
    (_, latest) => latest,
  );
  const losses = negate(reshape(prediction.logProbabilityOf(graph.input('targetIds', 'int32', target)), target));
  return { graph, losses, weighted: multiply(losses, graph.input('weights', 'float32', target)) };
}
