import { isAbsolute } from 'node:path';
import type { Style } from '@kba/corpus';
import { readBytes, writeJsonLines } from '@kba/corpus/node';
import {
  createMiner,
  type Matrix,
  type Miner,
  type MinerOptions,
  type MiningProgress,
  type Pair,
  parseVectors,
  VectorError,
} from '@kba/margin-miner';
import { PipelineError } from '../errors.js';
import { modelOf, openEmbedder } from '../open-embedder.js';
import { openSearch } from '../open-search.js';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { type CorpusSentence, readCorpus } from './corpus.js';
import { formatCount, type Progress, type Stage, type StageContext } from './stage.js';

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

const BINS = 40;

function histogramOf(pairs: readonly Pair[]): MineSummary['histogram'] {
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

/** The miner's progress, with its unit. */
export function miningProgress({ phase, done, total }: MiningProgress): Progress {
  return { done, total, unit: phase === 'search' ? 'comparisons' : 'sentences' };
}

async function minerFor(context: StageContext, expert: string[], lay: string[]): Promise<Miner> {
  const { embedder = 'lexical', vectors, k } = context.recipe.mine;
  const create = (options: MinerOptions): Promise<Miner> =>
    createMiner(expert, lay, {
      ...options,
      k,
      signal: context.signal,
      onProgress: (progress) => context.progress({ ...miningProgress(progress), detail: progress.phase }),
    });
  const search = await openSearch(context.compute);
  try {
    if (vectors) {
      const source = await readVectors(vectors, 'expert', expert.length, context.path(FILES.expertLines));
      const target = await readVectors(vectors, 'lay', lay.length, context.path(FILES.layLines));
      return await create({ search, vectors: { source, target } });
    }
    const { embed, dispose } = await openEmbedder(embedder, {
      ...context.compute,
      signal: context.signal,
      onWarning: context.warn,
    });
    return await create({ search, embed }).finally(dispose);
  } finally {
    await search.dispose();
  }
}

/** Whether a recipe trains on mined pairs. */
export const minesPairs = ({ finetune }: Recipe): boolean => finetune.mix?.some(({ from }) => from === 'mined') ?? true;

/** Finds the pairs to fine-tune on. */
export const mineStage: Stage<MineSummary> = {
  applies: minesPairs,
  settings: ({ mine: { embedder = 'lexical', vectors, k, threshold } }) => [
    // A folder counts by its files, wherever it is.
    isAbsolute(modelOf(embedder) ?? '') ? modelOf(embedder) === embedder : embedder,
    vectors && [vectors.dimensions, vectors.type],
    k,
    threshold,
  ],
  inputs: ({ mine }) =>
    mine.vectors ? [mine.vectors.expert, mine.vectors.lay] : [modelOf(mine.embedder ?? '') ?? ''].filter(isAbsolute),
  reads: [FILES.sentences],
  writes: [FILES.pairs],
  async run(context) {
    const corpus = await readCorpus(context);
    const [expert, lay] = ['expert', 'lay'].map((side) => corpus.filter(({ style }) => style === side));
    const texts = (side: CorpusSentence[]): string[] => side.map(({ text }) => text);
    const miner = await minerFor(context, texts(expert), texts(lay));
    const threshold = context.recipe.mine.threshold ?? miner.threshold;
    const all = await miner.mine({ threshold: Number.NEGATIVE_INFINITY, dropSimilar: 1, signal: context.signal });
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
