import { add, matMul, multiply, subtract, swapLast } from '../graph/arithmetic.js';
import type { Value } from '../graph/graph.js';
import { affine, detach, layerNorm, linear, pick, softmax } from '../graph/layers.js';
import { expand, slice } from '../graph/shapes.js';
import { HIDDEN_SCORE, joinHeads, projectHeads, splitHeads } from './attention.js';
import type { Pass } from './scratch-model.js';
import { sinusoids } from './sinusoids.js';

interface Layout {
  readonly heads: number;
  readonly hidden: number;
  readonly maxLength: number;
  readonly segment: number;
  readonly memory: number;
}

/**
 * The self-attention of Transformer-XL (Dai et al. 2019, §3.2 and §3.3). A position attends to its own segment and to
 * a memory of the positions before that, into whose states no gradient flows.
 *
 * The paper runs one segment after another. Since a layer's memory is the output of the layer below, a mask gives the
 * same result for all segments at once, and nothing is kept that could pass from one example to the next.
 */
export function segmentAttention(pass: Pass, layout: Layout): (x: Value, name: string) => Value {
  const { graph, stack, offset, queries, keys, padding, cached } = pass;
  const { heads, hidden, segment, memory } = layout;
  const [longest, width] = [layout.maxLength + 2, hidden / heads];
  // A key is from `ahead` positions after its query to `behind` positions before it.
  const ahead = stack === 'encoder' ? Math.min(segment, longest) - 1 : 0;
  const behind = Math.min(segment + memory, longest) - 1;
  const startOf = (query: number): number => query - (query % segment);
  const isSeen = (query: number, key: number): boolean =>
    key >= startOf(query) - memory && key < (stack === 'encoder' ? startOf(query) + segment : query + 1);

  /** A value for each of the pass's [queries, keys]. */
  function grid(cells: Float32Array | Int32Array, valueAt: (query: number, key: number) => number): Value {
    const all = cells.map((_, i) => valueAt(Math.floor(i / longest), i % longest));
    return slice(slice(graph.constant(all, [longest, longest]), 0, offset, queries), 1, 0, keys);
  }
  const unseen = grid(new Float32Array(longest ** 2), (query, key) => (isSeen(query, key) ? 0 : HIDDEN_SCORE));
  const remembered = grid(new Float32Array(longest ** 2), (query, key) => Number(key < startOf(query)));
  const distances = grid(new Int32Array(longest ** 2), (query, key) => (isSeen(query, key) ? query - key + ahead : 0));
  const bias = padding ? add(unseen, padding) : unseen;
  const encodings = graph.constant(sinusoids(-ahead, ahead + behind + 1, hidden), [1, ahead + behind + 1, hidden]);
  // Memory has the same values as the states that it is made of. Only a gradient can tell them apart.
  const stopsGradient = graph.options.differentiable && longest > segment;

  return (x, name) => {
    const project = (states: Value, part: string): Value =>
      cached(`${name}.${part}`, projectHeads(states, `${name}.${part}`, heads));
    const normed = layerNorm(x, `${name}.norm`);
    const past = stopsGradient ? layerNorm(detach(x), `${name}.norm`) : undefined;
    const query = projectHeads(normed, `${name}.query`, heads); // [batch, heads, queries, width]
    const shifted = (part: string): Value =>
      add(query, graph.parameter(`${name}.${part}`, [heads, 1, width], { constant: 0 }));

    // Terms (a) and (c) of §3.3.
    const seeking = shifted('content_bias');
    const scoresFor = (states: Value): Value => matMul(seeking, swapLast(project(states, 'key')));
    const own = scoresFor(normed); // [batch, heads, queries, keys]
    const content = past ? add(own, multiply(subtract(scoresFor(past), own), remembered)) : own;

    // Terms (b) and (d), for each distance, and then for each key by its distance.
    const weight = graph.parameter(`${name}.position.weight`, [hidden, hidden], { deviation: hidden ** -0.5 });
    const relative = swapLast(splitHeads(affine(encodings, weight), heads));
    const byDistance = matMul(shifted('position_bias'), expand(relative, relative.shape.with(0, x.shape[0])));
    const position = pick(byDistance, expand(distances, own.shape));

    const weights = softmax(add(multiply(add(content, position), width ** -0.5), bias));
    const onMemory = multiply(weights, remembered);
    const mixed = past
      ? add(matMul(subtract(weights, onMemory), project(normed, 'value')), matMul(onMemory, project(past, 'value')))
      : matMul(weights, project(normed, 'value'));
    return linear(joinHeads(mixed), `${name}.output`, hidden);
  };
}
