// One thread of `threadedSearch`. It reports each piece of its work as a number, and then its neighbours.
import { parentPort, workerData } from 'node:worker_threads';
import { createKernel } from '../search/kernel.js';
import { scan, startNeighbours } from '../search/scan.js';
import { rowCount } from '../vectors.js';
import type { Job } from './threaded-search.js';

const SMALLEST_CLAIM = 512;
const REPORT_MILLISECONDS = 100;

const { source, target, k, threads, claimed } = workerData as Job;
const [neighbours, targets] = [startNeighbours(source, target, k), rowCount(target)];

/** Claims shrink toward the end, so that the threads finish together. */
function claim(most: number): [number, number] | undefined {
  const share = Math.ceil((targets - Atomics.load(claimed, 0)) / (8 * threads)) * 8;
  const size = Math.min(most, Math.max(SMALLEST_CLAIM, share));
  const first = Atomics.add(claimed, 0, size);
  return first < targets ? [first, Math.min(targets, first + size)] : undefined;
}

let [unreported, reported] = [0, performance.now()];
for (const compared of scan(
  await createKernel(target.dimensions, neighbours.forward.k),
  [source, target],
  neighbours,
  claim,
)) {
  unreported += compared;
  if (performance.now() - reported < REPORT_MILLISECONDS) continue;
  parentPort?.postMessage(unreported);
  [unreported, reported] = [0, performance.now()];
}
parentPort?.postMessage(unreported);
parentPort?.postMessage(neighbours);
