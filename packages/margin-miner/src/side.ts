import { embedInChunks } from './embed/embed-in-chunks.js';
import type { Embedder } from './embed/embedder.js';
import { VectorError } from './errors.js';
import { forEachPaced, type WorkOptions } from './pace.js';
import { createMatrix, type Matrix, type Rows, rowOf, type Table, writeUnit } from './vectors.js';

/** The id of the document that a sentence is in. */
export type DocumentId = string | number;

/** One corpus as the caller gave it. It has texts, vectors or both. */
export interface Input {
  readonly name: 'source' | 'target';
  readonly length: number;
  readonly texts?: readonly string[];
  readonly vectors?: Rows;
  readonly documents?: readonly DocumentId[];
}

/** A corpus without repeats and blanks. */
export interface Distinct {
  /** The first index of each distinct sentence. */
  readonly indices: readonly number[];
  /** For each sentence, the first index of one that equals it, or -1 if it is blank. */
  readonly firsts: Int32Array;
}

/** One corpus, ready to search. Sentences with no direction are left out. */
export interface Side {
  readonly matrix: Matrix;
  /** For each row, the index of its sentence. */
  readonly indices: readonly number[];
  /** For each sentence, its row, or -1. */
  readonly rows: Int32Array;
}

/** The texts of a corpus, in memory or on disk. */
export interface Texts {
  readonly length: number;
  at(index: number): string | undefined;
}

/** What a miner keeps of one corpus. */
export interface SearchedSide {
  readonly texts?: Texts;
  readonly vectors: Table;
  /** For each row, the index of its sentence. */
  readonly indices: ArrayLike<number>;
  /** For each sentence, its row, or -1. */
  readonly rows: Int32Array;
}

/** Merges repeated sentences, within each document if there are documents. Without texts, equal vectors are repeats. */
export async function findDistinct(
  { length, texts, vectors, documents }: Input,
  { signal }: WorkOptions,
): Promise<Distinct> {
  const [indices, firsts, seen] = [[] as number[], new Int32Array(length).fill(-1), new Map<string, number>()];
  const isSameVector = (a: number, b: number): boolean => {
    const [x = [], y = []] = [vectors?.at(a), vectors?.at(b)];
    return x.length === y.length && Array.prototype.every.call(x, (value, i) => value === y[i]);
  };
  await forEachPaced(length, { signal }, (index) => {
    const content = texts ? texts[index].trim() : String(fingerprintOf(vectors?.at(index) ?? []));
    if (!content) return;
    const key = documents ? `${documents[index]}\0${content}` : content;
    const first = seen.get(key);
    firsts[index] = first !== undefined && (texts || isSameVector(first, index)) ? first : index;
    if (firsts[index] === index) indices.push(index);
    if (first === undefined) seen.set(key, index);
  });
  return { indices, firsts };
}

/** A number that equal vectors share, and others almost never do. */
function fingerprintOf(vector: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += vector[i] * Math.sqrt(i + 0.37);
  return sum;
}

/** Makes the error for a problem with the vector of one sentence. */
export const badRow =
  (side: Input['name'], index: number) =>
  (problem: string): VectorError =>
    Object.assign(new VectorError(`Row ${index + 1} of the ${side} vectors ${problem}`), { side });

/** Gives each distinct sentence its vector at length 1, from the caller's vectors or else from the embedder. */
export async function prepareSide(
  input: Input,
  { indices, firsts }: Distinct,
  embed: Embedder | undefined,
  options: WorkOptions,
): Promise<Side> {
  let matrix: Matrix | undefined;
  const hasDirection = new Uint8Array(indices.length);
  const write = (row: number, vector: ArrayLike<number> | undefined): void => {
    const fail = badRow(input.name, indices[row]);
    if (!vector?.length) throw fail('is not a list of numbers. Give one for each sentence.');
    matrix ??= createMatrix(indices.length, vector.length);
    hasDirection[row] = Number(writeUnit(vector, rowOf(matrix, row), fail));
  };
  const { texts = [], vectors } = input;
  if (vectors)
    await forEachPaced(indices.length, { signal: options.signal }, (row) => write(row, vectors.at(indices[row])));
  else if (embed) {
    for await (const chunk of embedInChunks(
      indices.map((index) => texts[index]),
      embed,
      options,
    )) {
      for (const [i, row] of chunk.indices.entries()) write(row, chunk.vectors.at(i));
    }
  }

  const { data, dimensions } = matrix ?? createMatrix(0, 1);
  const [kept, rows] = [[] as number[], new Int32Array(input.length).fill(-1)];
  await forEachPaced(indices.length, { signal: options.signal }, (row) => {
    if (!hasDirection[row]) return;
    if (kept.length < row) data.copyWithin(kept.length * dimensions, row * dimensions, (row + 1) * dimensions);
    rows[indices[row]] = kept.push(indices[row]) - 1;
  });
  return {
    matrix: { data: data.subarray(0, kept.length * dimensions), dimensions },
    indices: kept,
    rows: firsts.map((first) => (first < 0 ? -1 : rows[first])),
  };
}
