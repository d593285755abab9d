import type { Dim, Value } from '../graph/graph.js';
import { embed } from '../graph/layers.js';
import { slice, transpose } from '../graph/shapes.js';

/** How distances between positions are grouped. */
export interface Buckets {
  readonly buckets: number;
  /** Every distance from this on shares the last bucket. */
  readonly maxDistance: number;
}

/** The bucket of a key's position less its query's: exact when near, logarithmic when far (Raffel et al. 2020, §2.1). */
function bucketOf(offset: number, { buckets, maxDistance }: Buckets, bothWays: boolean): number {
  const count = bothWays ? buckets / 2 : buckets;
  const [exact, distance] = [count / 2, bothWays ? Math.abs(offset) : Math.max(0, -offset)];
  // Rounding to float32, as the models were trained, decides the distances that fall on a boundary.
  const far = Math.fround((Math.log(distance / exact) / Math.log(maxDistance / exact)) * (count - exact));
  const side = bothWays && offset > 0 ? count : 0;
  return side + (distance < exact ? distance : Math.min(count - 1, exact + Math.floor(far)));
}

/** The learned bias of each head for `queries` positions from `offset` over `keys` positions: [heads, queries, keys]. */
export function relativeBias(
  table: Value,
  layout: Buckets & { longest: number; bothWays: boolean },
  { offset, queries, keys }: Record<'offset' | 'queries' | 'keys', Dim>,
): Value {
  const { longest, bothWays } = layout;
  const byOffset = Int32Array.from({ length: 2 * longest }, (_, i) => bucketOf(i - longest, layout, bothWays));
  const all = new Int32Array(longest ** 2).map((_, i) => byOffset[longest + (i % longest) - Math.floor(i / longest)]);
  const buckets = slice(slice(table.graph.constant(all, [longest, longest]), 0, offset, queries), 1, 0, keys);
  return transpose(embed(table, buckets), [2, 0, 1]);
}
