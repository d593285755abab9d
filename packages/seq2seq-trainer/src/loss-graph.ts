import { multiply, negate } from './graph/arithmetic.js';
import { Graph, type GraphOptions, type Value } from './graph/graph.js';
import { reshape } from './graph/shapes.js';
import type { Architecture } from './models/architecture.js';

/**
 * Runs a model under teacher forcing. `losses` is each target token's negative log-likelihood, and `weighted` is that
 * times the input `weights`; its sum is what training lowers. Both are [batch, target].
 */
export function lossGraph(
  architecture: Architecture,
  options?: GraphOptions,
): { graph: Graph; losses: Value; weighted: Value } {
  const graph = new Graph(options);
  const [source, target] = [
    ['batch', 'source'],
    ['batch', 'target'],
  ];
  const encoded = architecture.encode(
    graph.input('sourceIds', 'int32', source),
    graph.input('sourceMask', 'float32', source),
  );
  const prediction = architecture.decode(
    graph.input('previousIds', 'int32', target),
    encoded,
    0,
    (_, latest) => latest,
  );
  const losses = negate(reshape(prediction.logProbabilityOf(graph.input('targetIds', 'int32', target)), target));
  return { graph, losses, weighted: multiply(losses, graph.input('weights', 'float32', target)) };
}
