/** The shape of an index. */
export interface IndexSettings {
  /** The number of cells. Default: from the size of the data. */
  readonly cells: number;
  /** The cells that each sentence is listed in. More finds more neighbours, and time grows with its square. */
  readonly probes: number;
}

/** Training more would need a sample that no longer fits a modest memory budget. */
const MOST_CELLS = 16_384;
/** With fewer, the data is so small that the index saves little. */
const FEWEST_CELLS = 320;
/** An index that makes more than this share of all comparisons is slower than the exact search. */
export const WORTHWHILE: number = 0.8;

/** The index for sides of these sizes, or nothing if they are too small to gain from one. */
export function settingsFor(
  sources: number,
  targets: number,
  chosen: Partial<IndexSettings>,
): IndexSettings | undefined {
  if (sources === 0 || targets === 0) return undefined;
  // Listing the rows costs (sources + targets) × cells comparisons, and the search sources × targets × probes² ÷ cells.
  // Recall holds about level with probes at the cube root of cells, and this number of cells makes the sum least.
  const best = Math.round(0.43 * ((sources * targets) / (sources + targets)) ** 0.75);
  if (chosen.cells === undefined && best < FEWEST_CELLS) return undefined;
  const cells = Math.min(chosen.cells ?? Math.min(best, MOST_CELLS), sources + targets);
  return { cells, probes: Math.min(cells, chosen.probes ?? Math.max(10, Math.round(1.02 * Math.cbrt(cells)))) };
}
