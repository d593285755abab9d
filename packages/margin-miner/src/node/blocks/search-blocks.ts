import { comparisonsIn } from '../../approximate/cells.js';
import { learnDirections } from '../../approximate/directions.js';
import { type IndexReport, measureRecall, NO_INDEX } from '../../approximate/recall.js';
import { type IndexSettings, WORTHWHILE } from '../../approximate/settings.js';
import { mergeInto, type NeighbourSearch, type Neighbours } from '../../neighbours.js';
import { pace } from '../../pace.js';
import { finishNeighbours, startNeighbours } from '../../search/scan.js';
import { rowCount } from '../../vectors.js';
import type { Perform, SearchJob } from './jobs.js';
import type { Block } from './plan-blocks.js';
import { readLists, readStarts, vectorContent } from './shards.js';
import type { StoredSide } from './stored-side.js';
import { nameFor, type WorkFolder } from './work-folder.js';

/** What a search in blocks works with. */
export interface BlockSearch {
  readonly folder: WorkFolder;
  readonly perform: Perform;
  readonly sides: readonly StoredSide[];
  readonly blocks: readonly (readonly Block[])[];
  readonly k: number;
  readonly signal?: AbortSignal;
}

const rowsIn = (blocks: readonly Block[]): number => blocks.reduce((total, { rows }) => total + rows, 0);

const roomFor = ({ sides, blocks }: BlockSearch): number =>
  4 * sides[0].vectors.dimensions * Math.max(...blocks.flat().map(({ rows }) => rows));

/** Compares each of some blocks with each of others, within their `cells` if they have any, and merges the results. */
export async function compareBlocks(
  work: BlockSearch,
  phase: 'search' | 'recall',
  [sources, targets]: readonly (readonly Block[])[],
  cells?: readonly (readonly string[])[],
): Promise<Neighbours> {
  const [{ folder, perform, k, signal }, room] = [work, roomFor(work)];
  const tasks = sources.flatMap(({ shards: source }, i) =>
    targets.map(
      ({ shards: target }, j): SearchJob => ({
        type: 'search',
        source,
        target,
        cells: cells && [cells[0][i], cells[1][j]],
        k,
        room,
      }),
    ),
  );
  const outputs = await perform(phase, tasks);
  const [all, advance] = [startNeighbours(rowsIn(sources), rowsIn(targets), k), pace(outputs.length, { signal })];
  for (const [i, output] of outputs.entries()) {
    const [from, to] = [sources[Math.floor(i / targets.length)].first, targets[i % targets.length].first];
    const file = folder.open<{ k: number[] }>(output);
    mergeInto(all.forward, readLists(file, 0), [from, to]);
    mergeInto(all.backward, readLists(file, 1), [to, from]);
    await advance(i + 1);
  }
  return finishNeighbours(all, rowsIn(sources), rowsIn(targets));
}

/** The approximate search, with the same result as in memory. `search` learns the cells, in this process. */
export async function compareThroughIndex(
  work: BlockSearch,
  settings: IndexSettings,
  search: NeighbourSearch,
): Promise<{ neighbours: Neighbours; report: IndexReport }> {
  const [{ folder, perform, sides, blocks, signal }, room] = [work, roomFor(work)];
  const tables = sides.map(({ vectors }) => vectors);
  const directions = nameFor('vectors', [JSON.stringify([settings.cells, sides.map(({ shards }) => shards)])]);
  if (!folder.has(directions))
    await folder.write(directions, vectorContent(await learnDirections(tables, settings.cells, search, { signal })));

  const { probes } = settings;
  const files = await perform(
    'index',
    blocks.flat().map(({ shards: vectors }) => ({ type: 'assign', vectors, directions, probes, room })),
  );
  const cells = [files.slice(0, blocks[0].length), files.slice(blocks[0].length)];
  const [from, to] = cells.map((names) => names.map((name) => ({ starts: readStarts(folder.open(name)) })));
  const comparisons = from.flatMap((source) => to.map((target) => comparisonsIn([source, target])));
  const compared = comparisons.reduce((a, b) => a + b) / (tables[0].length * tables[1].length);
  if (compared > WORTHWHILE) return { neighbours: await compareBlocks(work, 'search', blocks), report: NO_INDEX };

  const neighbours = await compareBlocks(work, 'search', blocks, cells);
  const recall = await measureRecall(tables, neighbours, async (rows, side) => {
    const sample = { shards: [await folder.keep('vectors', vectorContent(rows))], first: 0, rows: rowCount(rows) };
    return (await compareBlocks(work, 'recall', [[sample], blocks[side]])).forward;
  });
  return { neighbours, report: { ...settings, compared, ...recall } };
}
