import { createRandom } from '@kba/ssl-noise';

/** Splits off about `share` of some items. The draw follows from the text, so repeats of it stay on one side. */
export function holdOut<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  { share, seed }: { share: number; seed: number },
): { kept: Item[]; heldOut: Item[] } {
  const split = { kept: [] as Item[], heldOut: [] as Item[] };
  for (const item of items)
    split[createRandom(seed, 'held out', textOf(item))() < share ? 'heldOut' : 'kept'].push(item);
  return split;
}
