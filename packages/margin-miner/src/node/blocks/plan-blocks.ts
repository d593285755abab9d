import { trainingRows } from '../../approximate/directions.js';
import type { IndexSettings } from '../../approximate/settings.js';
import { SHARD_ROWS } from './shards.js';
import type { StoredSide } from './stored-side.js';

/** Some shards in a row, which a job holds in memory. */
export interface Block {
  readonly shards: readonly string[];
  /** Its first row in its side. */
  readonly first: number;
  readonly rows: number;
}

const MEGABYTE = 2 ** 20;
/** Node, and the garbage that it lets gather before it collects any. */
const FIXED = 320 * MEGABYTE;
const PER_THREAD = 32 * MEGABYTE;
/** The values that one typed array may hold, with room to spare. */
const MOST_VALUES = 2 ** 31;

/** Cuts both sides into blocks, so that a job of two fits in `memory` bytes beside what is kept of each sentence. */
export function planBlocks(
  sides: readonly StoredSide[],
  { memory, k, threads, index }: { memory: number; k: number; threads: number; index?: IndexSettings },
): Block[][] {
  const { dimensions } = sides[0].vectors;
  const kept = sides.reduce((total, { rows }) => total + rows.length * (64 + 8 * k), FIXED + threads * PER_THREAD);
  // A row's vector, its list in each thread and in the result, and its cells. The last two are also left as garbage.
  const perShard = 2 * SHARD_ROWS * (4 * dimensions + 16 * k * (threads + 1) + 12 * (index?.probes ?? 0));
  const sample = index ? 4 * dimensions * (trainingRows(index.cells) + index.cells) : 0;
  if (kept + sample + perShard > memory) {
    const [given, least] = [memory, kept + sample + perShard].map((bytes) => Math.ceil(bytes / MEGABYTE));
    throw new RangeError(`A memory budget of ${given} MB is too small for these corpora. Give at least ${least} MB.`);
  }
  const fitting = Math.floor(Math.min((memory - kept - sample) / perShard, MOST_VALUES / dimensions / SHARD_ROWS));
  // Several blocks give workers something to share, and bound what a kill loses. An index wants them few and large,
  // since each job copies every row once for each of its cells.
  const wanted = index ? 2 : 8;
  return sides.map(({ shards }) => {
    const count = Math.min(shards.length, Math.max(wanted, Math.ceil(shards.length / fitting)));
    let first = 0;
    return Array.from({ length: count }, (_, i) => {
      const own = shards.slice(Math.floor((i * shards.length) / count), Math.floor(((i + 1) * shards.length) / count));
      const rows = own.reduce((total, shard) => total + shard.rows, 0);
      first += rows;
      return { shards: own.map(({ name }) => name), first: first - rows, rows };
    }).filter(({ rows }) => rows > 0);
  });
}
