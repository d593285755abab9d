import type { Cells } from '../approximate/cells.js';
import { emptyLists, type NeighbourSearch, type Neighbours, shorten } from '../neighbours.js';
import { type Matrix, rowCount } from '../vectors.js';
import { hasRelaxedSimd, type Kernel } from './kernel.js';

/** A search that, given `cells`, compares only the rows that share one. */
export type CellSearch = (
  source: Matrix,
  target: Matrix,
  options: Parameters<NeighbourSearch>[2] & { cells?: Cells },
) => Promise<Neighbours>;

/** Above this share of pairs, scoring again costs more than screening in 8 bits saves. */
const TOO_COARSE = 0.03;

/** Empty lists for both sides, of one length so that the kernel can fill both. */
export function startNeighbours(sources: number, targets: number, k: number): Neighbours {
  const length = Math.min(k, Math.max(sources, targets));
  return { forward: emptyLists(sources, length), backward: emptyLists(targets, length) };
}

/** Cuts the lists that could not be filled, because the other side has too few rows. */
export function finishNeighbours({ forward, backward }: Neighbours, sources: number, targets: number): Neighbours {
  return { forward: shorten(forward, targets), backward: shorten(backward, sources) };
}

/**
 * Compares every source with each range of targets that `claim` gives, and yields the count of each piece of
 * comparisons. `claim` is told how many targets fit in a block.
 */
export function* scan(
  kernel: Kernel,
  [source, target]: readonly [Matrix, Matrix],
  { forward, backward }: Neighbours,
  claim: (most: number) => readonly [first: number, end: number] | undefined,
): Generator<number> {
  const sources = rowCount(source);
  let eightBits = hasRelaxedSimd();
  for (let range = claim(kernel.target.capacity); range; range = claim(kernel.target.capacity)) {
    const columns = range[1] - range[0];
    let [rescored, compared] = [0, 0];
    kernel.useEightBits(eightBits);
    kernel.target.load(target, backward, ...range);
    for (let row = 0; row < sources; row += kernel.source.capacity) {
      const end = Math.min(sources, row + kernel.source.capacity);
      kernel.source.load(source, forward, row, end);
      rescored += kernel.search();
      kernel.source.store(forward);
      compared += columns * (end - row);
      // Vectors that all lie close together need the finer screen. The first rows pass any screen, so they cannot tell.
      if (eightBits && end >= 4096 && rescored > TOO_COARSE * compared) {
        eightBits = false;
        kernel.target.store(backward);
        kernel.useEightBits(false);
        kernel.target.load(target, backward, ...range);
      }
      yield columns * (end - row);
    }
    kernel.target.store(backward);
  }
}

/** As {@link scan}, for the sources and targets within each cell that `claim` gives. */
export function* scanCells(
  kernel: Kernel,
  [source, target]: readonly [Matrix, Matrix],
  { forward, backward }: Neighbours,
  [from, to]: Cells,
  claim: () => number,
): Generator<number> {
  // The rows of a cell lie close together, so too many would pass the coarse screen.
  kernel.useEightBits(false);
  for (let cell = claim(); cell < from.starts.length - 1; cell = claim()) {
    for (let column = to.starts[cell]; column < to.starts[cell + 1]; column += kernel.target.capacity) {
      const last = Math.min(to.starts[cell + 1], column + kernel.target.capacity);
      kernel.target.load(target, backward, column, last, to.rows);
      for (let row = from.starts[cell]; row < from.starts[cell + 1]; row += kernel.source.capacity) {
        const end = Math.min(from.starts[cell + 1], row + kernel.source.capacity);
        kernel.source.load(source, forward, row, end, from.rows);
        kernel.search();
        kernel.source.store(forward);
        yield (last - column) * (end - row);
      }
      kernel.target.store(backward);
    }
  }
}
