import { add, equals, matMul, multiply, relu, swapLast } from '../graph/arithmetic.js';
import { convolve, maximum, maxPool } from '../graph/convolution.js';
import type { Graph, Value } from '../graph/graph.js';
import { embed, linear } from '../graph/layers.js';
import { reshape, sum } from '../graph/shapes.js';

/** Everything that defines the discriminator. */
export interface MatchConfig {
  readonly vocabulary: number;
  readonly embedding: number;
  readonly channels: number;
}

/** Two poolings halve each side twice, so sentences come in groups of this many tokens. */
export const GROUP = 4;

/**
 * The discriminator of Abegg 2020, after Wu et al. 2018: convolution and pooling, layer by layer, over the grid of
 * every source token beside every target token. It gives the log odds that a person wrote the target: [batch, 1].
 * Its inputs are `sourceIds`, `sourceMask`, `targetIds` and `targetMask`, each [batch, groups, 4].
 */
export function matchCnn(graph: Graph, { vocabulary, embedding, channels }: MatchConfig): Value {
  const table = graph.parameter('embedding.weight', [vocabulary, embedding], { deviation: 0.3 });
  const [source, target] = ['source', 'target'].map((side) => {
    const length = `${side}*${GROUP}`;
    const read = (name: string, type: Value['type']): Value =>
      reshape(graph.input(side + name, type, ['batch', side, GROUP]), ['batch', length]);
    const [ids, mask] = [read('Ids', 'int32'), read('Mask', 'float32')];
    const vectors = multiply(embed(table, ids), reshape(mask, ['batch', length, 1])); // [batch, length, embedding]
    /** A side runs down the grid's rows or along its columns. */
    const along = (x: Value, depth: number): Value =>
      reshape(x, side === 'source' ? ['batch', depth, length, 1] : ['batch', depth, 1, length]);
    // A 3 × 3 convolution of two embeddings side by side is the sum of one convolution along each sentence.
    const kernel = side === 'source' ? ([3, 1] as const) : ([1, 3] as const);
    const context = convolve(along(swapLast(vectors), embedding), side, channels, kernel);
    return { ids: along(ids, 1), mask: along(mask, 1), vectors, context };
  });

  // Cells beyond either sentence stay zero in every layer, so padding changes nothing.
  let mask = multiply(source.mask, target.mask); // [batch, 1, rows, columns]
  // A sum of two sides cannot tell whether they agree, so each cell also has whether its tokens are the same, and how alike.
  const same = convolve(multiply(equals(source.ids, target.ids), mask), 'same', channels, [3, 3]);
  const likeness = reshape(matMul(source.vectors, swapLast(target.vectors)), mask.shape);
  const alike = convolve(multiply(likeness, embedding ** -0.5), 'alike', channels, [3, 3]);
  let x = multiply(relu(add(add(source.context, target.context), add(same, alike))), mask);
  for (const [layer, groups] of ['*2', ''].entries()) {
    const pool = (grid: Value): Value => maxPool(grid, `source${groups}`, `target${groups}`);
    mask = pool(mask);
    x = multiply(relu(convolve(pool(x), `layer.${layer}`, 2 * channels, [3, 3])), mask);
  }

  // Each stretch of one sentence at its best match in the other, averaged: [batch, 2 · channels] for each side.
  const [kept, added] = [3, 2].map((axis) => {
    const share = graph.node('Reciprocal', [sum(maximum(mask, axis), [2, 3])], ['batch', 1, 1, 1]);
    return reshape(multiply(sum(maximum(x, axis), [2, 3]), share), ['batch', 2 * channels]);
  });
  const evidence = relu(add(linear(kept, 'kept', 4 * channels), linear(added, 'added', 4 * channels)));
  return linear(evidence, 'output', 1);
}
