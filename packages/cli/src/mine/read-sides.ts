import { CorpusError, type Sentence } from '@kba/corpus';
import { type ReadOptions, readBytes, readSentences } from '@kba/corpus/node';
import { isNpy, type Matrix, parseVectors, VectorError } from '@kba/margin-miner';
import iconv from 'iconv-lite';
import { UsageError } from '../failure.js';
import { columnAt } from '../options.js';
import type { MineFlags } from './flags.js';

/** One of the two corpora, in memory or on disk. Blank lines are kept, so that it stays in step with its vectors. */
export interface Side {
  readonly file: string;
  readonly length: number;
  textAt(index: number): string;
  lineAt(index: number): number;
  /** The document of each sentence, if all have one. */
  readonly docs?: readonly (string | undefined)[];
}

/** A corpus in memory. */
export interface ReadSide extends Side {
  readonly sentences: readonly Sentence[];
  readonly vectors?: Matrix;
}

/** The encoding that `--encoding` names, unless it is UTF-8, which needs no help. */
export function encodingOf({ encoding }: MineFlags): string | undefined {
  if (encoding === undefined || /^utf[-_]?8([-_]sig)?$/i.test(encoding)) return undefined;
  if (iconv.encodingExists(encoding)) return encoding;
  throw new UsageError(`There is no encoding "${encoding}". Give one such as utf-8, latin-1 or shift_jis.`);
}

/** The length without the blank lines that an editor may leave at the end. */
export function filledLength({ length, textAt }: Side): number {
  let filled = length;
  while (filled > 0 && !textAt(filled - 1)) filled--;
  return filled;
}

/** How to read the source (side 0) or the target (side 1). */
export function readOptionsOf(flags: MineFlags, side: number): ReadOptions & { keepBlank: true; column?: string } {
  const encoding = encodingOf(flags);
  const decode = encoding === undefined ? undefined : (bytes: Uint8Array): string => iconv.decode(bytes, encoding);
  return { keepBlank: true, decode, column: columnAt(flags.column, side) };
}

function sideOf(file: string, sentences: readonly Sentence[], vectors?: Matrix): ReadSide {
  return {
    file,
    sentences,
    vectors,
    length: sentences.length,
    textAt: (index) => sentences[index].text,
    lineAt: (index) => sentences[index].line,
    docs: sentences.every(({ text, doc }) => doc || !text) ? sentences.map(({ doc }) => doc) : undefined,
  };
}

async function readVectors(file: string, { dim, fp16 }: MineFlags): Promise<Matrix> {
  const bytes = await readBytes(file);
  if (isNpy(bytes)) return parseVectors(bytes, { file, dimensions: dim });
  const [dimensions, type] = [dim ?? 1024, fp16 ? ('float16' as const) : ('float32' as const)];
  try {
    return parseVectors(bytes, { file, dimensions, type });
  } catch (cause) {
    throw new VectorError(
      `${file} does not hold whole rows of ${dimensions} ${type} values. Check --dim and --fp16, or embed the file again.`,
      { cause },
    );
  }
}

/** Reads a corpus and its vectors, if it has any. */
export async function readSide(file: string, side: number, flags: MineFlags): Promise<ReadSide> {
  const vectorFile = [flags.srcEmbeddings, flags.trgEmbeddings][side];
  const sentences = await readSentences(file, readOptionsOf(flags, side));
  const homeless = flags.withinDocuments && sentences.find(({ text, doc }) => text && !doc);
  if (homeless) {
    throw new CorpusError(
      { file, line: homeless.line },
      'the sentence has no document. Add a doc column, or leave out --within-documents.',
    );
  }
  if (vectorFile === undefined) return sideOf(file, sentences);
  const vectors = await readVectors(vectorFile, flags);
  const rows = vectors.data.length / vectors.dimensions;
  if (rows >= filledLength(sideOf(file, sentences)) && rows <= sentences.length)
    return sideOf(file, sentences.slice(0, rows), vectors);
  const unit = sentences.at(-1)?.line === sentences.length ? 'lines' : 'sentences';
  throw new VectorError(
    `${vectorFile} holds ${rows} rows of ${vectors.dimensions} values, but ${file} has ${sentences.length} ${unit}. Check --dim and --fp16, or embed the file again.`,
  );
}
