import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Cells, comparisonsIn } from '../approximate/cells.js';
import { checkCounts } from '../errors.js';
import { mergeInto, type NeighbourSearch, type Neighbours } from '../neighbours.js';
import { searchHere } from '../search/exact-search.js';
import { type CellSearch, finishNeighbours, startNeighbours } from '../search/scan.js';
import { createMatrix, type Matrix, rowCount } from '../vectors.js';

/** What each thread is given. All but the numbers is shared memory. */
export interface Job {
  readonly source: Matrix;
  readonly target: Matrix;
  readonly k: number;
  readonly threads: number;
  readonly cells?: Cells;
  /** How many targets, or cells, the threads have taken. */
  readonly claimed: Int32Array;
}

/** Multiply-adds that take about as long as starting a thread. */
const WORTH_A_THREAD = 2e9;

// From the package's root, so that it is found from the sources too.
const WORKER = new URL('../../dist/node/worker.js', import.meta.url);

function shared(matrix: Matrix): Matrix {
  if (matrix.data.buffer instanceof SharedArrayBuffer) return matrix;
  const copy = createMatrix(rowCount(matrix), matrix.dimensions);
  copy.data.set(matrix.data);
  return copy;
}

/** Searches on at most this many worker threads. */
export function searchOnThreads(most: number = availableParallelism()): CellSearch {
  checkCounts({ threads: most });

  const search: CellSearch = async (source, target, options) => {
    const { k, cells, signal, onProgress } = options;
    const [sources, targets] = [rowCount(source), rowCount(target)];
    const total = cells ? comparisonsIn(cells) : sources * targets;
    const threads = Math.min(most, Math.floor((total * source.dimensions) / WORTH_A_THREAD));
    if (threads < 2) return searchHere(source, target, options);
    // The threads share out the targets, so those should be the larger side.
    if (!cells && sources > targets) {
      const { forward, backward } = await search(target, source, options);
      return { forward: backward, backward: forward };
    }
    signal?.throwIfAborted();
    const job: Job = {
      source: shared(source),
      target: shared(target),
      k,
      threads,
      cells,
      claimed: new Int32Array(new SharedArrayBuffer(4)),
    };
    // Flags such as --input-type would keep a worker from starting, and it needs none.
    const workers = Array.from({ length: threads }, () => new Worker(WORKER, { workerData: job, execArgv: [] }));
    const [all, finished] = [startNeighbours(sources, targets, k), new AbortController()];
    let [done, running] = [0, threads];
    try {
      await new Promise<void>((resolve, reject) => {
        signal?.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
        const receive = (message: number | Neighbours): void => {
          if (typeof message === 'number') {
            done += message;
            onProgress?.({ done, total });
            return;
          }
          mergeInto(all.forward, message.forward);
          mergeInto(all.backward, message.backward);
          if (--running === 0) resolve();
        };
        for (const worker of workers) {
          worker.on('error', reject).on('message', (message) => Promise.resolve(message).then(receive).catch(reject));
        }
      });
    } finally {
      finished.abort();
      await Promise.all(workers.map((worker) => worker.terminate()));
    }
    return finishNeighbours(all, sources, targets);
  };
  return search;
}

/** The exact search on worker threads. Its result is the same for any number of them. Default: one for each core. */
export function threadedSearch({ threads }: { threads?: number } = {}): NeighbourSearch {
  return searchOnThreads(threads);
}
