import { type CorpusItem, checkDraw, type Example } from './example.js';
import { type BatchOptions, fillBatches, type Reader } from './fill-batches.js';
import type { Sequence } from './task.js';

type Items<S extends Sequence> = Iterable<CorpusItem<S>> | AsyncIterable<CorpusItem<S>>;

function checkBatching<S extends Sequence>(
  { tasks, batchSize, weights = {}, temperature = 1, whenDry, buffer = 1 }: BatchOptions<S>,
  once: boolean,
): void {
  const names = tasks.map(({ name }) => name);
  const given = weights === 'examples' ? {} : weights;
  const stray = Object.keys(given).find(
    (name) => !names.includes(name) || !(given[name] >= 0 && Number.isFinite(given[name])),
  );
  const problems = {
    [`batchSize is ${batchSize}, but it must be a whole number from 1.`]: !Number.isInteger(batchSize) || batchSize < 1,
    [`temperature is ${temperature}, but it must be above 0.`]: !(temperature > 0),
    [`buffer is ${buffer}, but it must be at least 1.`]: !(buffer >= 1),
    [`The weight of ${stray} is wrong. Give numbers from 0 for ${names.join(', ')}.`]: stray !== undefined,
    'Every weight is 0. Give some task a share.': names.every((name) => given[name] === 0),
    [`whenDry is "${whenDry}", but it must be repeat, continue or stop.`]:
      whenDry && !['repeat', 'continue', 'stop'].includes(whenDry),
    'These options read the corpus more than once. Give an array, or a function that opens it.':
      once && (whenDry === 'repeat' || weights === 'examples'),
  };
  const problem = Object.entries(problems).find(([, applies]) => applies);
  if (problem) throw new RangeError(problem[0]);
}

/**
 * Batches in which each task has its share, equal by default, in constant memory. Each task reads the corpus at its own
 * pace if it is a collection, or a function that opens it. A generator or a stream is read once for all of them.
 */
export function batches<S extends Sequence = string>(
  corpus: Iterable<CorpusItem<S>> | (() => Iterable<CorpusItem<S>>),
  options: BatchOptions<S>,
): Generator<Example<S>[]>;
export function batches<S extends Sequence = string>(
  corpus: AsyncIterable<CorpusItem<S>> | (() => AsyncIterable<CorpusItem<S>>),
  options: BatchOptions<S>,
): AsyncGenerator<Example<S>[]>;
export function batches<S extends Sequence>(
  corpus: Items<S> | (() => Items<S>),
  options: BatchOptions<S>,
): Generator<Example<S>[]> | AsyncGenerator<Example<S>[]> {
  if (typeof corpus === 'string') throw new RangeError('The corpus is one string. Give a list of sentences.');
  const isWanted = checkDraw(options);
  const once = typeof corpus !== 'function' && (!(Symbol.iterator in corpus) || 'next' in corpus);
  checkBatching(options, once);
  const open = typeof corpus === 'function' ? corpus : (): Items<S> => corpus;
  const iterate = (items: Items<S>): Iterator<CorpusItem<S>> | AsyncIterator<CorpusItem<S>> =>
    Symbol.iterator in items ? items[Symbol.iterator]() : items[Symbol.asyncIterator]();
  const first = open();
  const unused = [iterate(first)];
  const opened = new Map<Reader, ReturnType<typeof iterate>>();
  const read = (reader: Reader): unknown => {
    if (reader.position === 0) opened.set(reader, unused.pop() ?? iterate(open()));
    return opened.get(reader)?.next();
  };
  const close = (): unknown[] => [...unused, ...opened.values()].map((iterator) => iterator.return?.());
  const steps: Generator<Reader | Example<S>[], void, never> = fillBatches(options, once);
  let count = 0;

  function* now(): Generator<Example<S>[]> {
    try {
      for (let step = steps.next(); !step.done; ) {
        if (Array.isArray(step.value) && isWanted(count++)) yield step.value;
        step = Array.isArray(step.value) ? steps.next() : steps.next(read(step.value) as never);
      }
    } finally {
      close();
    }
  }

  async function* later(): AsyncGenerator<Example<S>[]> {
    try {
      for (let step = steps.next(); !step.done; ) {
        if (Array.isArray(step.value) && isWanted(count++)) yield step.value;
        step = Array.isArray(step.value) ? steps.next() : steps.next((await read(step.value)) as never);
      }
    } finally {
      await Promise.all(close());
    }
  }

  return Symbol.iterator in first ? now() : later();
}
