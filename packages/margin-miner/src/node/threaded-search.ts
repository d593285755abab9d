import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { mergeInto, type NeighbourSearch, type Neighbours } from '../neighbours.js';
import { exactSearch } from '../search/exact-search.js';
import { finishNeighbours, startNeighbours } from '../search/scan.js';
import { createMatrix, type Matrix, rowCount } from '../vectors.js';

/** What each thread is given. All but the numbers is shared memory. */
export interface Job {
  readonly source: Matrix;
  readonly target: Matrix;
  readonly k: number;
  readonly threads: number;
  /** How many targets the threads have taken. */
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

/** The exact search on worker threads. Its result is the same for any number of them. Default: one for each core. */
export function threadedSearch({ threads: most = availableParallelism() }: { threads?: number } = {}): NeighbourSearch {
  if (!Number.isInteger(most) || most < 1)
    throw new RangeError(`threads is ${most}, but it must be a whole number from 1.`);

  const search: NeighbourSearch = async (source, target, options) => {
    const { k, signal, onProgress } = options;
    const total = rowCount(source) * rowCount(target);
    const threads = Math.min(most, Math.floor((total * source.dimensions) / WORTH_A_THREAD));
    if (threads < 2) return exactSearch(source, target, options);
    // The threads share out the targets, so those should be the larger side.
    if (rowCount(source) > rowCount(target)) {
      const { forward, backward } = await search(target, source, options);
      return { forward: backward, backward: forward };
    }
    signal?.throwIfAborted();
    const job: Job = {
      source: shared(source),
      target: shared(target),
      k,
      threads,
      claimed: new Int32Array(new SharedArrayBuffer(4)),
    };
    // Flags such as --input-type would keep a worker from starting, and it needs none.
    const workers = Array.from({ length: threads }, () => new Worker(WORKER, { workerData: job, execArgv: [] }));
    const [all, finished] = [startNeighbours(source, target, k), new AbortController()];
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
    return finishNeighbours(all, source, target);
  };
  return search;
}
