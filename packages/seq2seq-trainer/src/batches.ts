import type { TokenExample } from './examples.js';
import { permutation, randomStream } from './random.js';

// Examples are sorted by length within this many batches. More saves padding, and makes batches less random.
const POOL = 32;

/** Orders examples from short to long. */
export const byLength = (a: TokenExample, b: TokenExample): number =>
  Math.max(a.source.length, a.target.length) - Math.max(b.source.length, b.target.length);

/** An endless list of a task's examples: each epoch is a fresh shuffle of all of them. */
function cycle(examples: readonly TokenExample[], seed: number): (position: number) => TokenExample {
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
export function batchSchedule(
  tasks: readonly (readonly TokenExample[])[],
  { batchSize, bucketing, seed }: { batchSize: number; bucketing: boolean; seed: number },
): (step: number) => TokenExample[] {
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
