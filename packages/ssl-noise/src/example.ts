import { createRandom } from './random.js';
import type { Corruption, Sentence, Sequence, Task } from './task.js';

/** An item of a corpus: a sequence, alone or with what is known about it. */
export type CorpusItem<S extends Sequence = string> = S | Sentence<S>;

/** A training example. `style` is that of the target. It also has whatever else its task gave, such as `spans`. */
export interface Example<S extends Sequence = string> extends Corruption<S> {
  readonly task: string;
  readonly style?: string;
}

/** What {@link mix} and {@link batches} share. */
export interface DrawOptions<S extends Sequence = string> {
  readonly tasks: readonly Task<NoInfer<S>>[];
  /** Default 0. */
  readonly seed?: number;
  /** Each epoch draws fresh noise for the same sentences. Default 0. */
  readonly epoch?: number;
  /** Gives only every `count`-th sentence of a mix, or batch of batches, from `index`, which counts from 0. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** The first sentence of a mix, or batch of batches, to give, counted from 0 over all shards. For resuming. */
  readonly start?: number;
}

/** Checks the shared options, and gives a test of whether a position is wanted. */
export function checkDraw({
  tasks,
  shard: { index, count } = { index: 0, count: 1 },
  start = 0,
}: Pick<DrawOptions, 'shard' | 'start'> & { tasks: readonly { name: string }[] }): (position: number) => boolean {
  if (tasks.length === 0) throw new RangeError('There are no tasks. Give at least one.');
  const repeated = tasks.find(({ name }, i) => tasks.findIndex((other) => other.name === name) < i);
  if (repeated) throw new RangeError(`Two tasks are named ${repeated.name}. Rename one: { ...task, name: 'other' }.`);
  if (!(Number.isInteger(index) && Number.isInteger(count) && index >= 0 && index < count)) {
    throw new RangeError(`There is no shard ${index} of ${count}. Shards count from 0.`);
  }
  if (!Number.isInteger(start) || start < 0)
    throw new RangeError(`start is ${start}, but it must be a whole number from 0.`);
  return (position) => position >= start && position % count === index;
}

/** One task's example for one item. Its randomness follows from the keys, the item's id or position, and the task. */
export function exampleOf<S extends Sequence>(
  task: Task<S>,
  item: CorpusItem<S>,
  position: number,
  seed: number,
  epoch: number | string,
): Example<S> | undefined {
  const sentence = (
    typeof item === 'string' || Array.isArray(item) || ArrayBuffer.isView(item) ? { text: item } : item
  ) as Sentence<S>;
  if (typeof sentence?.text?.length !== 'number')
    throw new RangeError(`Item ${position + 1} of the corpus has no text. Give a string, an array or { text }.`);
  const made = task.apply(sentence, createRandom(seed, epoch, sentence.id ?? position, task.name));
  return made ? { task: task.name, style: sentence.style, ...made } : undefined;
}
