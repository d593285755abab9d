import { isAbsolute } from 'node:path';
import type { Style } from '@kba/corpus';
import { readBytes, writeJsonLines } from '@kba/corpus/node';
import { lexicalEmbedder, type Matrix, type MinedPair, minePairs, parseVectors, VectorError } from '@kba/margin-miner';
import { loadEmbedder } from '@kba/seq2seq-runtime';
import { PipelineError } from '../errors.js';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { type CorpusSentence, readCorpus } from './corpus.js';
import { formatCount, type Stage, type StageContext } from './stage.js';

/** A line of `pairs.jsonl`. */
export interface PairRecord extends Record<Style, string> {
  readonly margin: number;
  readonly cosine: number;
}

/** What mining found. */
export interface MineSummary {
  readonly pairs: number;
  readonly threshold: number;
  /** The share of pairs whose sentences come from one document, if the corpus names documents. */
  readonly sameDocument?: number;
  /** The margins of all one-to-one pairs, below the threshold too, in bins of equal width. */
  readonly histogram: readonly { from: number; to: number; count: number }[];
}

// The paper's, for LASER's vectors.
const THRESHOLD = 1.06;
const BINS = 40;

function histogramOf(pairs: readonly MinedPair[]): MineSummary['histogram'] {
  const [low, high] = [pairs[pairs.length - 1].margin, pairs[0].margin];
  const width = (high - low || 1) / BINS;
  const bins = Array.from({ length: BINS }, (_, i) => ({ from: low + i * width, to: low + (i + 1) * width, count: 0 }));
  for (const { margin } of pairs) bins[Math.min(BINS - 1, Math.floor((margin - low) / width))].count++;
  return bins;
}

async function readVectors(
  files: NonNullable<Recipe['mine']['vectors']>,
  style: Style,
  lines: number,
  listing: string,
): Promise<Matrix> {
  const matrix = parseVectors(await readBytes(files[style]), { ...files, file: files[style] });
  const rows = matrix.data.length / matrix.dimensions;
  if (rows === lines) return matrix;
  throw new VectorError(
    `${files[style]} holds ${rows} rows of ${files.dimensions} values, but there are ${lines} ${style} sentences. ` +
      `Check mine.vectors.dimensions and mine.vectors.type, or embed ${listing}.`,
  );
}

async function mineAll(context: StageContext, expert: string[], lay: string[]): Promise<MinedPair[]> {
  const { embedder = 'lexical', vectors, k } = context.recipe.mine;
  const mine = (options: Parameters<typeof minePairs>[2]): Promise<MinedPair[]> =>
    minePairs(expert, lay, {
      ...options,
      k,
      threshold: Number.NEGATIVE_INFINITY,
      signal: context.signal,
      onProgress: ({ phase, done, total }) =>
        context.progress({ done, total, unit: phase === 'search' ? 'comparisons' : 'sentences', detail: phase }),
    });
  if (vectors) {
    const source = await readVectors(vectors, 'expert', expert.length, context.path(FILES.expertLines));
    const target = await readVectors(vectors, 'lay', lay.length, context.path(FILES.layLines));
    return mine({ vectors: { source, target } });
  }
  if (embedder === 'lexical') return mine({});
  let cut = 0;
  const embed = await loadEmbedder(embedder, { ...context.compute, signal: context.signal, onTruncate: () => cut++ });
  const pairs = await mine({ embed }).finally(() => embed.dispose());
  if (cut > 0)
    context.warn(`${formatCount(cut)} sentences are longer than the embedder takes, so only their start was compared.`);
  return pairs;
}

/** Finds the pairs to fine-tune on. */
export const mineStage: Stage<MineSummary> = {
  settings: ({ mine: { embedder = 'lexical', vectors, k, threshold } }) => [
    isAbsolute(embedder) || embedder,
    vectors && [vectors.dimensions, vectors.type],
    k,
    threshold,
  ],
  inputs: ({ mine }) =>
    mine.vectors ? [mine.vectors.expert, mine.vectors.lay] : [mine.embedder ?? ''].filter(isAbsolute),
  reads: [FILES.sentences],
  writes: [FILES.pairs],
  async run(context) {
    const { embedder = 'lexical', vectors } = context.recipe.mine;
    const own = embedder === 'lexical' && !vectors ? lexicalEmbedder().threshold : undefined;
    const threshold = context.recipe.mine.threshold ?? own ?? THRESHOLD;
    const corpus = await readCorpus(context);
    const [expert, lay] = ['expert', 'lay'].map((side) => corpus.filter(({ style }) => style === side));
    const texts = (side: CorpusSentence[]): string[] => side.map(({ text }) => text);
    const all = await mineAll(context, texts(expert), texts(lay));
    const pairs = all.filter(({ margin }) => margin > threshold);
    if (pairs.length === 0) {
      const advice = all[0]
        ? `The best has ${all[0].margin.toFixed(3)}. Lower mine.threshold`
        : 'Use corpora that differ';
      throw new PipelineError('KBA_NO_DATA', `No pair has a margin above ${threshold}. ${advice}.`);
    }
    const records = pairs.map(
      ({ margin, cosine, source, target }): PairRecord => ({ margin, cosine, expert: source, lay: target }),
    );
    await writeJsonLines(context.path(FILES.pairs), records);
    const together = pairs.filter(({ sourceIndex, targetIndex }) => expert[sourceIndex].doc === lay[targetIndex].doc);
    const sameDocument = corpus.every(({ doc }) => doc) ? together.length / pairs.length : undefined;
    return { pairs: pairs.length, threshold, sameDocument, histogram: histogramOf(all) };
  },
  describe: ({ pairs, threshold, sameDocument }) =>
    `${formatCount(pairs)} pairs with a margin above ${threshold}` +
    (sameDocument === undefined ? '' : `, ${(100 * sameDocument).toFixed(1)}% within one document`),
};
