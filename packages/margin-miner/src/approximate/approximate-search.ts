import { checkCounts } from '../errors.js';
import type { NeighbourSearch } from '../neighbours.js';
import type { WorkOptions } from '../pace.js';
import { searchHere } from '../search/exact-search.js';
import type { CellSearch } from '../search/scan.js';
import { tableOf } from '../vectors.js';
import { assignCells, type Cells, comparisonsIn } from './cells.js';
import { learnDirections } from './directions.js';
import { type IndexReport, measureRecall, NO_INDEX } from './recall.js';
import { type IndexSettings, settingsFor, WORTHWHILE } from './settings.js';

/** Options of {@link approximateSearch}. */
export interface ApproximateOptions extends Partial<IndexSettings> {
  /** Hears the settings and the recall of each search. Without it, recall is not measured. */
  readonly onReport?: (report: IndexReport) => void;
}

/** The approximate search, with `search` making its comparisons. */
export function searchThroughIndex(search: CellSearch, { onReport, ...chosen }: ApproximateOptions): NeighbourSearch {
  checkCounts({ cells: chosen.cells, probes: chosen.probes });
  return async (source, target, options) => {
    const [{ k, signal, onProgress }, sides] = [options, [tableOf(source), tableOf(target)]];
    const [sources, targets] = sides.map(({ length }) => length);
    const settings = settingsFor(sources, targets, chosen);
    const exactly: NeighbourSearch = async (...input) => {
      const neighbours = await search(...input);
      onReport?.(NO_INDEX);
      return neighbours;
    };
    if (!settings) return exactly(source, target, options);

    // Until the cells are filled, the total takes them to be of one size.
    const listing = (sources + targets) * settings.cells;
    let total = listing + Math.round((sources * targets * settings.probes ** 2) / settings.cells);
    const after = (before: number): WorkOptions => ({
      signal,
      onProgress: ({ done }) => onProgress?.({ done: before + done, total }),
    });
    const directions = await learnDirections(sides, settings.cells, search, { signal });
    const cells: Cells = [
      await assignCells(source, directions, search, { probes: settings.probes, ...after(0) }),
      await assignCells(target, directions, search, { probes: settings.probes, ...after(sources * settings.cells) }),
    ];
    const compared = comparisonsIn(cells) / (sources * targets);
    total = listing + (compared > WORTHWHILE ? sources * targets : comparisonsIn(cells));
    if (compared > WORTHWHILE) return exactly(source, target, { k, ...after(listing) });
    const neighbours = await search(source, target, { k, cells, ...after(listing) });
    onReport?.({
      ...settings,
      compared,
      ...(await measureRecall(
        sides,
        neighbours,
        async (rows, side) => (await search(rows, [source, target][side], { k, signal })).forward,
      )),
    });
    return neighbours;
  };
}

/**
 * A search through an inverted-file index, which it builds each time, on the caller's thread. It may miss neighbours,
 * but the cosines of those that it finds are exact.
 */
export function approximateSearch(options: ApproximateOptions = {}): NeighbourSearch {
  return searchThroughIndex(searchHere, options);
}
