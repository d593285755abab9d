import { comparisonsIn } from '../approximate/cells.js';
import type { NeighbourSearch } from '../neighbours.js';
import { pace } from '../pace.js';
import { rowCount } from '../vectors.js';
import { createKernel, type Kernel } from './kernel.js';
import { type CellSearch, finishNeighbours, scan, scanCells, startNeighbours } from './scan.js';

/** The last kernel, if no search is using it. Mining within documents makes thousands of small searches. */
let idle: { shape: string; kernel: WeakRef<Kernel> } | undefined;

/** Searches on the caller's thread. */
export const searchHere: CellSearch = async (source, target, { cells, ...options }) => {
  const [sources, targets] = [rowCount(source), rowCount(target)];
  const neighbours = startNeighbours(sources, targets, options.k);
  const advance = pace(cells ? comparisonsIn(cells) : sources * targets, options);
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
  const pieces = cells
    ? scanCells(kernel, [source, target], neighbours, cells, () => claimed++)
    : scan(kernel, [source, target], neighbours, claim);
  for (const compared of pieces) {
    done += compared;
    await advance(done);
  }
  idle = { shape, kernel: new WeakRef(kernel) };
  return finishNeighbours(neighbours, sources, targets);
};

/** Compares every source with every target on WebAssembly SIMD, once for both directions, on the caller's thread. */
export const exactSearch: NeighbourSearch = searchHere;
