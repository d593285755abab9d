// One thread of `threadedSearch`. It reports each piece of its work as a number, and then its neighbours.
import { parentPort, workerData } from 'node:worker_threads';
import { createKernel } from '../search/kernel.js';
import { scan, scanCells, startNeighbours } from '../search/scan.js';
import { rowCount } from '../vectors.js';
import type { Job } from './threaded-search.js';

const SMALLEST_CLAIM = 512;
const REPORT_MILLISECONDS = 100;

const { source, target, k, threads, claimed, cells } = workerData as Job;
const [neighbours, targets] = [startNeighbours(rowCount(source), rowCount(target), k), rowCount(target)];

/** Claims shrink toward the end, so that the threads finish together. */
function claim(most: number): [number, number] | undefined {
  const share = Math.ceil((targets - Atomics.load(claimed, 0)) / (8 * threads)) * 8;
  const size = Math.min(most, Math.max(SMALLEST_CLAIM, share));
  const first = Atomics.add(claimed, 0, size);
  return first < targets ? [first, Math.min(targets, first + size)] : undefined;
}

let [unreported, reported] = [0, performance.now()];
const kernel = await createKernel(target.dimensions, neighbours.forward.k);
const pieces = cells
  ? scanCells(kernel, [source, target], neighbours, cells, () => Atomics.add(claimed, 0, 1))
  : scan(kernel, [source, target], neighbours, claim);
for (const compared of pieces) {
  unreported += compared;
  if (performance.now() - reported < REPORT_MILLISECONDS) continue;
  parentPort?.postMessage(unreported);
  [unreported, reported] = [0, performance.now()];
}
parentPort?.postMessage(unreported);
const arrays = [neighbours.forward, neighbours.backward].flatMap(({ indices, cosines }) => [indices, cosines]);
parentPort?.postMessage(
  neighbours,
  arrays.map(({ buffer }) => buffer as ArrayBuffer),
);
