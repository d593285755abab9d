import { buffer } from 'node:stream/consumers';
import { STYLE_FIELDS, TEXT_FIELDS, wantedFor } from '../columns.js';
import { decodeText, isParquet } from '../decode-text.js';
import { alignedPairs, type Pair, type PairOptions, pairsOf, parsePairs, wantedPairs } from '../parse-pairs.js';
import { type Sentence, type SentenceOptions, sentencesOf, textsOf, wantedSentences } from '../parse-sentences.js';
import { createRecordParser } from '../records/parser.js';
import { type FileRecord, normalName, type Wanted } from '../records/record.js';
import { explainFor } from './file-error.js';
import { parquetRecords } from './parquet.js';
import { nameOf, type ReadOptions, readText } from './read.js';
import { decodeStream, openBytes } from './stream-text.js';

async function* streamRecords(
  path: string,
  wanted: Wanted,
  { decode }: ReadOptions = {},
): AsyncGenerator<FileRecord[]> {
  try {
    const [head, chunks] = await openBytes(path);
    if (isParquet(head)) return yield* parquetRecords(path, chunks, wanted, []);
    const parser = createRecordParser(wanted);
    const pieces = decode ? [decode(await buffer(chunks), wanted.file)] : decodeStream(head, chunks, wanted.file);
    for await (const piece of pieces) yield parser.push(piece, false);
    yield parser.push('', true);
  } catch (cause) {
    explainFor(wanted.file)(cause);
  }
}

async function gather<Item>(batches: AsyncIterable<Item[]>): Promise<Item[]> {
  const all: Item[][] = [];
  for await (const batch of batches) all.push(batch);
  return all.flat();
}

/** As `readSentences`, but some at a time, for a file of any size. With `decode`, the file is read whole. */
export async function* streamSentences(
  path: string,
  options: Omit<SentenceOptions, 'file'> & ReadOptions = {},
): AsyncGenerator<Sentence[]> {
  const wanted = wantedSentences({ ...options, file: nameOf(path) });
  for await (const records of streamRecords(path, wanted, options))
    yield records.flatMap((record) => sentencesOf(record, wanted.names, options));
}

/** Reads a corpus file: Parquet, or any format of `parseSentences`. */
export function readSentences(
  path: string,
  options: Omit<SentenceOptions, 'file'> & ReadOptions = {},
): Promise<Sentence[]> {
  return gather(streamSentences(path, options));
}

/** Options of {@link streamLines}. */
export interface LineOptions extends Pick<SentenceOptions, 'column'> {
  /** Names that the column may have, before the usual ones. */
  readonly names?: readonly string[];
}

/**
 * The texts of a file that is aligned with another, some at a time: one for each line of plain text, blank or not and
 * as it stands, or for each row of a table.
 */
export async function* streamLines(path: string, { column, names = [] }: LineOptions = {}): AsyncGenerator<string[]> {
  const wanted = { ...wantedFor(nameOf(path), column, [...names, ...TEXT_FIELDS]), isLenient: true };
  for await (const records of streamRecords(path, wanted))
    yield records.map((record) => (textsOf(record, wanted.names)[0] ?? '').replace(/\r\n?|\n/g, ' '));
}

/** All that {@link streamLines} gives. */
export function readLines(path: string, options?: LineOptions): Promise<string[]> {
  return gather(streamLines(path, options));
}

/** The files that a path of pairs stands for: itself, or for `NAME.src` also `NAME.dst`, as in Newsela's usual split. */
export const pairFiles = (path: string): string[] =>
  /\.src(\.gz)?$/.test(path) ? [path, path.replace(/\.src(?=(\.gz)?$)/, '.dst')] : [path];

/** Reads aligned sentences: Parquet, any format of `parsePairs`, or the expert lines of `NAME.src` beside the lay ones of `NAME.dst`. */
export async function readPairs(path: string, { columns }: Omit<PairOptions, 'file'> = {}): Promise<Pair[]> {
  const [files, file] = [pairFiles(path), nameOf(path)];
  if (files.length > 1) return alignedPairs(await Promise.all(files.map((one) => readText(one))), files);
  const [head, chunks] = await openBytes(path).catch(explainFor(file));
  if (!isParquet(head))
    return parsePairs(decodeText(await buffer(chunks).catch(explainFor(file)), file), { file, columns });
  const lay = columns ? [normalName(columns.lay)] : STYLE_FIELDS.lay;
  return pairsOf(await gather(parquetRecords(path, chunks, wantedPairs({ file, columns }), lay)), { columns });
}
