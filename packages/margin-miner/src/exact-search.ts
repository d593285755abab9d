import { VectorError } from './errors.js';
import { createKernel } from './kernel.js';
import type { NeighbourLists, NeighbourSearch } from './neighbours.js';
import { pace } from './pace.js';
import { rowCount } from './vectors.js';

function emptyLists(rows: number, k: number): NeighbourLists {
  return { k, indices: new Int32Array(rows * k).fill(-1), cosines: new Float32Array(rows * k).fill(-2) };
}

function shorten(lists: NeighbourLists, k: number): NeighbourLists {
  if (k >= lists.k) return lists;
  const filled = (_: number, i: number): boolean => i % lists.k < k;
  return { k, indices: lists.indices.filter(filled), cosines: lists.cosines.filter(filled) };
}

/** Compares every source with every target on WebAssembly SIMD, once for both directions. */
export const exactSearch: NeighbourSearch = async (source, target, options) => {
  const [sources, targets] = [rowCount(source), rowCount(target)];
  if (sources > 0 && targets > 0 && source.dimensions !== target.dimensions) {
    const sizes = `Source vectors have ${source.dimensions} values and target vectors ${target.dimensions}`;
    throw new VectorError(`${sizes}. Use one embedder for both.`);
  }
  const k = Math.min(options.k, Math.max(sources, targets));
  const [forward, backward] = [emptyLists(sources, k), emptyLists(targets, k)];
  const kernel = await createKernel(target.dimensions, k);
  const advance = pace(sources * targets, options);
  for (let column = 0; column < targets; column += kernel.target.capacity) {
    kernel.target.load(target, backward, column);
    const columns = Math.min(kernel.target.capacity, targets - column);
    for (let row = 0; row < sources; row += kernel.source.capacity) {
      kernel.source.load(source, forward, row);
      kernel.search();
      kernel.source.store(forward);
      await advance(column * sources + columns * Math.min(sources, row + kernel.source.capacity));
    }
    kernel.target.store(backward);
  }
  return { forward: shorten(forward, targets), backward: shorten(backward, sources) };
};
