import { type CorpusItem, checkDraw, type DrawOptions, type Example, exampleOf } from './example.js';
import type { Sequence } from './task.js';

/** Options of {@link mix}. */
export type MixOptions<S extends Sequence = string> = DrawOptions<S>;

/**
 * Applies every task to every sentence that it fits, lazily. An example depends only on the seed, the epoch, the
 * sentence's position or id and the task's name, so adding a task changes no other example.
 */
export function mix<S extends Sequence = string>(
  corpus: Iterable<CorpusItem<S>>,
  options: MixOptions<S>,
): Generator<Example<S>>;
export function mix<S extends Sequence = string>(
  corpus: AsyncIterable<CorpusItem<S>>,
  options: MixOptions<S>,
): AsyncGenerator<Example<S>>;
export function mix<S extends Sequence>(
  corpus: Iterable<CorpusItem<S>> | AsyncIterable<CorpusItem<S>>,
  options: MixOptions<S>,
): Generator<Example<S>> | AsyncGenerator<Example<S>> {
  if (typeof corpus === 'string') throw new RangeError('The corpus is one string. Give a list of sentences.');
  const [{ tasks, seed = 0, epoch = 0 }, isWanted] = [options, checkDraw(options)];
  let read = 0;
  const examplesOf = (item: CorpusItem<S>): Example<S>[] => {
    const position = read++;
    return isWanted(position) ? tasks.flatMap((task) => exampleOf(task, item, position, seed, epoch) ?? []) : [];
  };
  if (Symbol.iterator in corpus) {
    return (function* (): Generator<Example<S>> {
      for (const item of corpus) yield* examplesOf(item);
    })();
  }
  return (async function* (): AsyncGenerator<Example<S>> {
    for await (const item of corpus) yield* examplesOf(item);
  })();
}
