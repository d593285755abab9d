import { VectorError } from '../../errors.js';
import { badRow } from '../../side.js';
import type { VectorFileOptions } from '../../vector-files.js';
import { type Matrix, rowOf, writeUnit } from '../../vectors.js';
import { streamVectors } from '../vector-file.js';
import { createNumbering, IntegerList } from './first-seen.js';
import { SHARD_ROWS, textContent, vectorContent } from './shards.js';
import type { WorkFolder } from './work-folder.js';

/** A corpus that is read once, and never held in memory. It has texts, a file of vectors, or both. */
export interface StreamedCorpus {
  /** A blank text keeps its place, and is not mined. */
  readonly texts?: Iterable<string> | AsyncIterable<string>;
  /** A `.npy` or raw file, with a row for each text. */
  readonly vectors?: Omit<VectorFileOptions, 'file'> & { readonly path: string };
}

/** A corpus in the work folder, without its repeats and blanks. */
export interface ShardedCorpus {
  /** For each sentence, its number among the distinct ones, or -1 if it is blank. */
  readonly numbers: Int32Array;
  /** The files of the distinct texts, if there are texts. */
  readonly texts?: readonly string[];
  /** The files of their vectors, if those were given. */
  readonly vectors?: readonly string[];
}

type Entry = readonly [text: string | undefined, vector: Float32Array | undefined];

/** Each text with its row. Blank texts at the end, as an editor leaves them, need none. */
async function* entriesOf({ texts, vectors }: StreamedCorpus, side: string): AsyncGenerator<Entry> {
  const rows = vectors && streamVectors(vectors.path, vectors);
  let [sentences, filled, count] = [0, 0, 0];
  try {
    for await (const text of texts ?? []) {
      if (typeof text !== 'string')
        throw new RangeError(
          `Item ${sentences + 1} of the ${side}s is not a string. Give an empty one to leave it out.`,
        );
      const row: Float32Array | undefined = (await rows?.next())?.value;
      sentences++;
      if (text.trim()) filled = sentences;
      if (row) count++;
      if (row || !rows) yield [text, row];
    }
    for await (const row of rows ?? []) {
      count++;
      if (!texts) yield [undefined, row];
    }
  } finally {
    await rows?.return(undefined);
  }
  if (texts && vectors && (count < filled || count > sentences)) {
    throw new VectorError(
      `${vectors.path} holds ${count} rows, but there are ${sentences} ${side} sentences. Check the dimensions and the type, or embed the text again.`,
    );
  }
}

/** Copies a corpus into shards. `onShard` hears how many sentences have been read, and may throw to stop. */
export async function shardCorpus(
  corpus: StreamedCorpus,
  side: 'source' | 'target',
  folder: WorkFolder,
  onShard: (read: number) => void,
): Promise<ShardedCorpus> {
  const [numberOf, numbers] = [createNumbering(), new IntegerList()];
  const files = { texts: [] as string[], vectors: [] as string[] };
  let [texts, dropped, distinct, waiting] = [[] as string[], [] as number[], 0, 0];
  let matrix: Matrix | undefined;
  async function flush(): Promise<void> {
    if (corpus.texts) files.texts.push(await folder.keep('texts', textContent(texts)));
    if (matrix) {
      const data = matrix.data.subarray(0, (waiting - dropped.length) * matrix.dimensions);
      files.vectors.push(await folder.keep('vectors', vectorContent({ ...matrix, data }, { dropped })));
    }
    [texts, dropped, waiting] = [[], [], 0];
    onShard(numbers.length);
  }
  for await (const [text, vector] of entriesOf(corpus, side)) {
    const content = text?.trim() ?? vector;
    const number = content ? numberOf(content) : -1;
    numbers.push(number);
    if (number < distinct) continue;
    if (text !== undefined) texts.push(text);
    if (vector) {
      matrix ??= { data: new Float32Array(SHARD_ROWS * vector.length), dimensions: vector.length };
      if (!writeUnit(vector, rowOf(matrix, waiting - dropped.length), badRow(side, numbers.length - 1)))
        dropped.push(waiting);
    }
    distinct++;
    if (++waiting === SHARD_ROWS) await flush();
  }
  if (waiting > 0) await flush();
  return { numbers: numbers.toArray(), texts: corpus.texts && files.texts, vectors: corpus.vectors && files.vectors };
}
