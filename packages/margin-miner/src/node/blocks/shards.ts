// What each kind of file in a work folder holds.
import { setImmediate } from 'node:timers/promises';
import type { Members } from '../../approximate/cells.js';
import type { NeighbourLists, Neighbours } from '../../neighbours.js';
import { allocate, type Matrix } from '../../vectors.js';
import type { Content, StoredFile, WorkFolder } from './work-folder.js';

/** The distinct sentences in one file of texts or of vectors. */
export const SHARD_ROWS = 4096;

/** The header of a file of vectors. */
export interface VectorFacts {
  readonly rows: number;
  readonly dimensions: number;
  /** The sentences of the shard that have no row, since their vector has no direction. */
  readonly dropped: readonly number[];
  /** That of the embedder that made them. */
  readonly threshold?: number;
}

/** Vectors of length 1. */
export function vectorContent({ data, dimensions }: Matrix, more: Partial<VectorFacts> = {}): Content {
  return { facts: { rows: data.length / dimensions, dimensions, dropped: [], ...more }, arrays: [data] };
}

/** Reads files of vectors as one matrix. `reserve` gives the memory for so many bytes. */
export async function readVectors(
  folder: WorkFolder,
  names: readonly string[],
  reserve: (bytes: number) => ArrayBufferLike = allocate,
): Promise<Matrix> {
  const files = names.map((name) => folder.open<VectorFacts>(name));
  const length = files.reduce((total, { sizes }) => total + sizes[0] / 4, 0);
  const data = new Float32Array(reserve(4 * length), 0, length);
  let at = 0;
  for (const file of files) {
    at += file.read(0, data.subarray(at, at + file.sizes[0] / 4)).length;
    // On a slow disk, a worker must still be able to tell its queue that it is alive.
    await setImmediate();
  }
  return { data, dimensions: files[0].facts.dimensions };
}

/** Where each text starts and the last one ends, and then all of them in UTF-8. */
export function textContent(texts: readonly string[]): Content {
  const bounds = new Uint32Array(texts.length + 1);
  for (const [i, text] of texts.entries()) bounds[i + 1] = bounds[i] + Buffer.byteLength(text);
  const bytes = Buffer.alloc(bounds[texts.length]);
  for (const [i, text] of texts.entries()) bytes.write(text, bounds[i]);
  return { arrays: [bounds, bytes] };
}

const boundsOf = (file: StoredFile<unknown>): Uint32Array => file.read(0, new Uint32Array(file.sizes[0] / 4));

/** Every text of a file. */
export function readTexts(file: StoredFile<unknown>): string[] {
  const [bounds, bytes] = [boundsOf(file), file.read(1, Buffer.alloc(file.sizes[1]))];
  return Array.from(bounds.subarray(1), (end, i) => bytes.toString('utf8', bounds[i], end));
}

/** Gives a function that reads one text of a file. */
export function textReader(file: StoredFile<unknown>): (row: number) => string {
  const bounds = boundsOf(file);
  return (row) => file.read(1, Buffer.allocUnsafe(bounds[row + 1] - bounds[row]), bounds[row]).toString();
}

/** The rows of a block in each cell. */
export const memberContent = ({ starts, rows }: Members): Content => ({ arrays: [starts, rows] });

/** Where each cell starts among a block's members. */
export const readStarts = (file: StoredFile<unknown>): Int32Array => file.read(0, new Int32Array(file.sizes[0] / 4));

/** The rows of a block in each cell. `reserve` gives the memory for so many bytes. */
export function readMembers(file: StoredFile<unknown>, reserve: (bytes: number) => ArrayBufferLike): Members {
  return { starts: readStarts(file), rows: file.read(1, new Int32Array(reserve(file.sizes[1]), 0, file.sizes[1] / 4)) };
}

/** The neighbours of two blocks in each other. */
export function neighbourContent({ forward, backward }: Neighbours): Content {
  return {
    facts: { k: [forward.k, backward.k] },
    arrays: [forward.indices, forward.cosines, backward.indices, backward.cosines],
  };
}

/** The forward lists (side 0) or the backward ones (side 1) of a file of neighbours. */
export function readLists(file: StoredFile<{ k: number[] }>, side: number): NeighbourLists {
  const length = file.sizes[2 * side] / 4;
  return {
    k: file.facts.k[side],
    indices: file.read(2 * side, new Int32Array(length)),
    cosines: file.read(2 * side + 1, new Float32Array(length)),
  };
}
