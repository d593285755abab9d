import { add, matMul, multiply, subtract, swapLast } from '../graph/arithmetic.js';
import type { Dim, Graph, Value } from '../graph/graph.js';
import { linear, softmax } from '../graph/layers.js';
import { reshape, slice, transpose } from '../graph/shapes.js';

/** Added to a score, it takes a key out of attention. */
export const HIDDEN_SCORE = -1e9;

/** [batch, length, hidden] → [batch, heads, length, hidden / heads]. */
export function splitHeads(x: Value, heads: number): Value {
  const [batch, length, hidden] = x.shape as [Dim, Dim, number];
  // With one position, the transposition moves nothing.
  if (length === 1) return reshape(x, [batch, heads, 1, hidden / heads]);
  return transpose(reshape(x, [batch, length, heads, hidden / heads]), [0, 2, 1, 3]);
}

/** Undoes {@link splitHeads}. */
export function joinHeads(x: Value): Value {
  const [batch, heads, length, width] = x.shape as [Dim, number, Dim, number];
  return reshape(length === 1 ? x : transpose(x, [0, 2, 1, 3]), [batch, length, heads * width]);
}

/** Projects and splits into heads. */
export function projectHeads(x: Value, name: string, heads: number): Value {
  return splitHeads(linear(x, name, x.shape[2] as number), heads);
}

/** Multi-head attention (Vaswani et al. 2017, §3.2) of x: [batch, length, hidden] over projected keys and values. */
export function attend(x: Value, name: string, keys: Value, values: Value, bias: Value | undefined): Value {
  const [, heads, , width] = keys.shape as number[];
  const queries = projectHeads(x, `${name}.query`, heads);
  const scores = multiply(matMul(queries, swapLast(keys)), width ** -0.5); // [batch, heads, length, keys]
  const mixed = matMul(softmax(bias ? add(scores, bias) : scores), values);
  return linear(joinHeads(mixed), `${name}.output`, heads * width);
}

/** Hides padding from attention. mask: [batch, source] → [batch, 1, 1, source]. */
export function paddingBias(mask: Value): Value {
  return reshape(multiply(subtract(mask, 1), -HIDDEN_SCORE), [mask.shape[0], 1, 1, mask.shape[1]]);
}

/** Hides later positions from attention: [length, length]. A single new position has nothing to hide. */
export function causalBias(graph: Graph, length: Dim, longest: number): Value | undefined {
  if (length === 1) return undefined;
  const table = new Float32Array(longest ** 2).map((_, i) => (i % longest > i / longest ? HIDDEN_SCORE : 0));
  return slice(slice(graph.constant(table, [longest, longest]), 0, 0, length), 1, 0, length);
}
