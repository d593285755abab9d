import type { TokenExample } from './examples.js';
import { permutation, randomStream } from './random.js';

// Examples are sorted by length within this many batches. More saves padding, and makes batches less random.
const POOL = 32;

/** Orders examples from short to long. */
export const byLength = (a: TokenExample, b: TokenExample): number =>
  Math.max(a.source.length, a.target.length) - Math.max(b.source.length, b.target.length);

/** An endless list of a task's examples: each epoch is a fresh shuffle of all of them. */
function cycle<Item extends TokenExample>(examples: readonly Item[], seed: number): (position: number) => Item {
  let shuffled: { epoch: number; order: Int32Array } | undefined;
  return (position) => {
    const epoch = Math.floor(position / examples.length);
    if (shuffled?.epoch !== epoch) {
      shuffled = { epoch, order: permutation(examples.length, randomStream(seed, 'epoch', epoch, examples[0].task)) };
    }
    return examples[shuffled.order[position % examples.length]];
  };
}

/**
 * Gives the batch of any step, from 0, with the same number of examples of every task. A small task is repeated. The
 * batch depends on nothing but the seed and the step, so a resumed run sees the data in the same order.
 */
export function batchSchedule<Item extends TokenExample>(
  tasks: readonly (readonly Item[])[],
  { batchSize, bucketing, seed }: { batchSize: number; bucketing: boolean; seed: number },
): (step: number) => Item[] {
  const share = Math.floor(batchSize / tasks.length);
  if (share < 1) throw new RangeError(`batchSize is ${batchSize}, too small for one example of ${tasks.length} tasks.`);
  const streams = tasks.map((examples) => cycle(examples, seed));
  const pool = bucketing ? POOL : 1;
  return (step) => {
    const first = step - (step % pool);
    const slot = permutation(pool, randomStream(seed, 'pool', first))[step % pool];
    return streams.flatMap((exampleAt) =>
      Array.from({ length: pool * share }, (_, i) => exampleAt(first * share + i))
        .sort(byLength)
        .slice(slot * share, (slot + 1) * share),
    );
  };
}

/** The results of `work` on each batch of some items in turn, joined. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  batchSize: number,
  work: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += batchSize)
    results.push(...(await work(items.slice(start, start + batchSize))));
  return results;
}
