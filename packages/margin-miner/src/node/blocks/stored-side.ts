import type { SearchedSide } from '../../side.js';
import type { ShardedCorpus } from './shard-corpus.js';
import { SHARD_ROWS, textReader, type VectorFacts } from './shards.js';
import type { WorkFolder } from './work-folder.js';

/** A side whose texts and vectors are read from the work folder when they are needed. */
export interface StoredSide extends SearchedSide {
  readonly shards: readonly { readonly name: string; readonly rows: number }[];
  /** That of the embedder that made the vectors. */
  readonly threshold?: number;
}

/** Opens a corpus whose vectors are in the files `names`. */
export function openStoredSide(
  folder: WorkFolder,
  { numbers, texts }: ShardedCorpus,
  names: readonly string[],
): StoredSide {
  const files = names.map((name) => folder.open<VectorFacts>(name));
  const { dimensions = 1, threshold } = files[0]?.facts ?? {};
  const [rowOfNumber, firstRows] = [new Int32Array(files.length * SHARD_ROWS), [] as number[]];
  let length = 0;
  for (const [shard, { facts }] of files.entries()) {
    firstRows.push(length);
    const places = rowOfNumber.subarray(shard * SHARD_ROWS, shard * SHARD_ROWS + facts.rows + facts.dropped.length);
    for (const place of facts.dropped) places[place] = -1;
    for (let i = 0; i < places.length; i++) if (places[i] === 0) places[i] = length++;
  }
  const [rows, indices] = [numbers.map((number) => (number < 0 ? -1 : rowOfNumber[number])), new Int32Array(length)];
  for (let index = rows.length - 1; index >= 0; index--) if (rows[index] >= 0) indices[rows[index]] = index;

  const shardOf = (number: number): number => Math.floor(number / SHARD_ROWS);
  const readers = texts?.map((name) => textReader(folder.open(name)));
  return {
    rows,
    indices,
    threshold,
    shards: names.map((name, i) => ({ name, rows: files[i].facts.rows })),
    vectors: {
      length,
      dimensions,
      at(row) {
        const shard = shardOf(numbers[indices[row]]);
        return files[shard].read(0, new Float32Array(dimensions), 4 * dimensions * (row - firstRows[shard]));
      },
    },
    texts: readers && {
      length: numbers.length,
      at(index) {
        const number = numbers.at(index);
        if (number === undefined) return undefined;
        return number < 0 ? '' : readers[shardOf(number)](number % SHARD_ROWS);
      },
    },
  };
}
