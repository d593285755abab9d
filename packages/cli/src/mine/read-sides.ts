import { CorpusError, type Sentence, splitLines } from '@kba/corpus';
import { readBytes, readSentences, readText } from '@kba/corpus/node';
import { type IndexPair, isNpy, type Matrix, parseVectors, VectorError } from '@kba/margin-miner';
import iconv from 'iconv-lite';
import { UsageError } from '../failure.js';
import type { MineFlags } from './flags.js';

/** One of the two corpora. Blank lines are kept, so that it stays in step with its vectors. */
export interface Side {
  readonly file: string;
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
export const filledLength = (sentences: readonly Sentence[]): number => sentences.findLastIndex(({ text }) => text) + 1;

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
export async function readSide(file: string, vectorFile: string | undefined, flags: MineFlags): Promise<Side> {
  const encoding = encodingOf(flags);
  const decode = encoding === undefined ? undefined : (bytes: Uint8Array): string => iconv.decode(bytes, encoding);
  const sentences = await readSentences(file, { keepBlank: true, decode });
  const homeless = flags.withinDocuments && sentences.find(({ text, doc }) => text && !doc);
  if (homeless) {
    throw new CorpusError(
      { file, line: homeless.line },
      'the sentence has no document. Add a doc column, or leave out --within-documents.',
    );
  }
  if (vectorFile === undefined) return { file, sentences };
  const vectors = await readVectors(vectorFile, flags);
  const rows = vectors.data.length / vectors.dimensions;
  if (rows >= filledLength(sentences) && rows <= sentences.length)
    return { file, sentences: sentences.slice(0, rows), vectors };
  const unit = sentences.at(-1)?.line === sentences.length ? 'lines' : 'sentences';
  throw new VectorError(
    `${vectorFile} holds ${rows} rows of ${vectors.dimensions} values, but ${file} has ${sentences.length} ${unit}. Check --dim and --fp16, or embed the file again.`,
  );
}

/** Reads true pairs: a source line number and a target line number on each line, below a header if there is one. */
export async function readGold(file: string, sides: readonly Side[]): Promise<IndexPair[]> {
  const indices = sides.map(
    ({ sentences }) => new Map(sentences.flatMap(({ text, line }, index) => (text ? [[line, index]] : []))),
  );
  const pairs: IndexPair[] = [];
  for (const [i, row] of splitLines(await readText(file)).entries()) {
    const cells = row
      .match(/[^\s,;"]+/g)
      ?.slice(0, 2)
      .map(Number);
    if (!cells || (pairs.length === 0 && !Number.isFinite(cells[0]))) continue;
    const at = { file, line: i + 1 };
    if (cells.length < 2 || !cells.every(Number.isInteger))
      throw new CorpusError(at, 'this is not a pair. Give a source line number and a target line number.');
    const [source, target] = cells.map((line, side) => {
      const index = indices[side].get(line);
      if (index === undefined)
        throw new CorpusError(
          at,
          `${sides[side].file} has no sentence on line ${line}. Count the file's lines from 1.`,
        );
      return index;
    });
    pairs.push([source, target]);
  }
  if (pairs.length === 0)
    throw new CorpusError(
      { file },
      'there are no pairs. Give a source line number and a target line number on each line.',
    );
  return pairs;
}
