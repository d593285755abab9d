// Decides what goes into each batch. It asks for sentences by yielding, so one copy serves sync and async corpora.
import { type CorpusItem, type DrawOptions, type Example, exampleOf } from './example.js';
import type { Sequence, Task } from './task.js';

/** Options of {@link batches}. */
export interface BatchOptions<S extends Sequence = string> extends DrawOptions<S> {
  readonly batchSize: number;
  /** Each task's weight by name, 1 if it has none. `examples` weighs by how many each has, at the cost of a pass. */
  readonly weights?: Readonly<Record<string, number>> | 'examples';
  /** A task's share goes by weight^(1 / temperature), so a higher one evens the shares out. Default 1. */
  readonly temperature?: number;
  /**
   * When a task has no more examples: `repeat` starts it again with fresh noise, until each task has been through once;
   * `continue` goes on without it; `stop` ends with the last whole batch. Default: `repeat`, or `continue` for a corpus
   * that can be read only once.
   */
  readonly whenDry?: 'repeat' | 'continue' | 'stop';
  /** For a corpus that is read once: the examples that a task holds while another lags. More are lost. Default 10,000. */
  readonly buffer?: number;
}

/** A place in the corpus. Each task has its own, unless the corpus can be read only once. */
export interface Reader {
  position: number;
  pass: number;
  ended: boolean;
}

/** Yields a reader to get its next item, which is the first if its position is 0. */
export type Reading<S extends Sequence, Result, Yield = never> = Generator<
  Reader | Yield,
  Result,
  IteratorResult<CorpusItem<S>>
>;

interface Lane<S extends Sequence> {
  readonly task: Task<S>;
  readonly reader: Reader;
  readonly waiting: Example<S>[];
  weight: number;
  /** How far the task is behind its share. */
  credit: number;
}

/** The batches of a corpus, between requests for its items. */
export function* fillBatches<S extends Sequence>(
  options: BatchOptions<S>,
  once: boolean,
): Reading<S, void, Example<S>[]> {
  const {
    tasks,
    batchSize,
    weights = {},
    temperature = 1,
    seed = 0,
    epoch = 0,
    buffer = 10_000,
    whenDry = once ? 'continue' : 'repeat',
  } = options;
  const shared: Reader = { position: 0, pass: 0, ended: false };
  let lanes = tasks.map(
    (task): Lane<S> => ({
      task,
      reader: once ? shared : { ...shared },
      waiting: [],
      weight: weights === 'examples' ? 0 : (weights[task.name] ?? 1),
      credit: 0,
    }),
  );

  /** Reads until the lane has an example, and says whether it has. */
  function* fill({ reader, waiting }: Lane<S>): Reading<S, boolean> {
    while (waiting.length === 0 && !reader.ended) {
      const { done, value } = yield reader;
      reader.ended = Boolean(done);
      if (done) break;
      for (const lane of lanes) {
        if (lane.reader !== reader || lane.waiting.length >= buffer) continue;
        const example = exampleOf(
          lane.task,
          value,
          reader.position,
          seed,
          reader.pass > 0 ? `${epoch} ${reader.pass}` : epoch,
        );
        if (example) lane.waiting.push(example);
      }
      reader.position++;
    }
    return waiting.length > 0;
  }

  for (const lane of weights === 'examples' ? lanes : []) {
    for (; yield* fill(lane); lane.waiting.pop()) lane.weight++;
    Object.assign(lane.reader, shared);
  }
  const heaviest = Math.max(...lanes.map(({ weight }) => weight));
  lanes = lanes
    .filter(({ weight }) => weight > 0)
    .map((lane) => ({ ...lane, weight: (lane.weight / heaviest) ** (1 / temperature) }));

  /** Whether some task is still on its first pass. */
  function* hasFresh(): Reading<S, boolean> {
    for (const lane of lanes) if (lane.reader.pass === 0 && lane.weight > 0 && (yield* fill(lane))) return true;
    return false;
  }

  while (yield* hasFresh()) {
    const batch: Example<S>[] = [];
    while (batch.length < batchSize && lanes.length > 0) {
      const next = lanes.reduce((best, lane) => (lane.credit + lane.weight > best.credit + best.weight ? lane : best));
      if (!(yield* fill(next))) {
        if (whenDry === 'stop') return;
        if (whenDry === 'continue') {
          lanes = lanes.filter((lane) => lane !== next).map((lane) => ({ ...lane, credit: 0 }));
          continue;
        }
        Object.assign(next.reader, { position: 0, pass: next.reader.pass + 1, ended: false });
        if (!(yield* fill(next)))
          throw new RangeError(
            `The task ${next.task.name} applies to no sentence. Leave it out, or set whenDry to continue.`,
          );
      }
      for (const lane of lanes) {
        lane.credit += lane.weight;
        next.credit -= lane.weight;
      }
      batch.push(next.waiting.shift() as Example<S>);
    }
    yield batch;
  }
}
