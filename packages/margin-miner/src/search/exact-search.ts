import type { NeighbourSearch } from '../neighbours.js';
import { pace } from '../pace.js';
import { rowCount } from '../vectors.js';
import { createKernel, type Kernel } from './kernel.js';
import { finishNeighbours, scan, startNeighbours } from './scan.js';

/** The last kernel, if no search is using it. Mining within documents makes thousands of small searches. */
let idle: { shape: string; kernel: WeakRef<Kernel> } | undefined;

/** Compares every source with every target on WebAssembly SIMD, once for both directions, on the caller's thread. */
export const exactSearch: NeighbourSearch = async (source, target, options) => {
  const [neighbours, targets] = [startNeighbours(source, target, options.k), rowCount(target)];
  const advance = pace(rowCount(source) * targets, options);
  const shape = `${target.dimensions} ${neighbours.forward.k}`;
  const reused = idle?.shape === shape ? idle.kernel.deref() : undefined;
  idle = undefined;
  const kernel = reused ?? (await createKernel(target.dimensions, neighbours.forward.k));
  let [claimed, done] = [0, 0];
  const claim = (most: number): [number, number] | undefined => {
    const first = claimed;
    claimed = Math.min(targets, first + most);
    return first < targets ? [first, claimed] : undefined;
  };
  for (const compared of scan(kernel, [source, target], neighbours, claim)) {
    done += compared;
    await advance(done);
  }
  idle = { shape, kernel: new WeakRef(kernel) };
  return finishNeighbours(neighbours, source, target);
};
