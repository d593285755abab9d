import { lexicalEmbedder } from './embed/lexical-embedder.js';
import { VectorError } from './errors.js';
import { createScorers } from './margins.js';
import {
  checkMineOptions,
  inputsOf,
  type MineOptions,
  type MinerOptions,
  type MiningProgress,
  type Pair,
  type Sentences,
} from './miner-options.js';
import type { Neighbours } from './neighbours.js';
import { forEachPaced, type WorkOptions } from './pace.js';
import { bestOfEach, type Candidate, type Judging, retrieve } from './retrieval.js';
import { exactSearch } from './search/exact-search.js';
import { withinDocuments } from './search/within-documents.js';
import { findDistinct, type Input, prepareSide, type Side } from './side.js';
import { surfaceSimilarity } from './similarity.js';
import { type Tuning, tuneThreshold } from './tuning.js';
import { cosineOf, rowOf } from './vectors.js';

/** The indices of a source and a target, from 0. */
export type IndexPair = readonly [source: number, target: number];

/** Two corpora whose neighbours have been found. Its methods are quick, and can be called again with other options. */
export interface Miner<Source = string[], Target = string[]> {
  /** The default threshold for the ratio margin. */
  readonly threshold: number;
  /** The pairs that are likely to mean the same, best first. */
  mine(options?: MineOptions<Source, Target>): Promise<Pair<Source, Target>[]>;
  /** For each source, in order, its best target, however poor. A blank source has none. */
  search(
    options?: Pick<MineOptions<Source, Target>, 'margin' | 'maxLengthRatio' | 'filter' | 'signal'>,
  ): Promise<(Pair<Source, Target> | undefined)[]>;
  /** Scores given pairs, in order. Default: each source with the target at its index. A blank side gives NaN. */
  score(
    options?: Pick<MineOptions, 'margin' | 'signal'> & { readonly pairs?: readonly IndexPair[] },
  ): Promise<Pair<Source, Target>[]>;
  /** The threshold that agrees best with the true pairs. Any pair that they lack counts as false. */
  tune(gold: readonly IndexPair[], options?: Omit<MineOptions<Source, Target>, 'threshold'>): Promise<Tuning>;
}

// Xu et al.'s, for LASER's vectors.
const DEFAULT_THRESHOLD = 1.06;

/** What the slow part of mining leaves. */
interface Searched {
  readonly sides: readonly Side[];
  readonly neighbours: Neighbours;
  readonly threshold: number;
}

async function embedAndSearch(inputs: readonly Input[], options: MinerOptions): Promise<Searched> {
  const { k = 4, search = exactSearch, signal, onProgress } = options;
  const during = (phase: MiningProgress['phase']): WorkOptions => ({
    signal,
    onProgress: (progress) => onProgress?.({ phase, ...progress }),
  });
  const distinct = [await findDistinct(inputs[0], { signal }), await findDistinct(inputs[1], { signal })];
  const unfitted = inputs.every(({ vectors }) => vectors) ? undefined : (options.embed ?? lexicalEmbedder());
  // Vectors that the caller made must come from the same statistics, so then the embedder is used as it is.
  const texts = inputs.some(({ vectors }) => vectors)
    ? undefined
    : inputs.flatMap(({ texts = [] }, i) => distinct[i].indices.map((index) => texts[index]));
  const embed = (texts && (await unfitted?.fit?.(texts, during('fit')))) ?? unfitted;
  const sides: Side[] = [];
  for (const [i, input] of inputs.entries())
    sides.push(await prepareSide(input, distinct[i], embed, during(`embed ${input.name}`)));
  const [from, to] = sides.map(({ matrix }) => matrix);
  if (from.data.length > 0 && to.data.length > 0 && from.dimensions !== to.dimensions) {
    throw new VectorError(
      `Source vectors have ${from.dimensions} values and target vectors ${to.dimensions}. Use one embedder for both.`,
    );
  }
  // An empty side is no document's, which spares every search that case.
  const isWhole = !options.documents && sides.every(({ indices }) => indices.length > 0);
  const ids = (): (string | number)[][] =>
    sides.map(({ indices }, i) => indices.map((index) => inputs[i].documents?.[index] ?? 0));
  const neighbours = await (isWhole ? search : withinDocuments(search, ids()))(from, to, { k, ...during('search') });
  return { sides, neighbours, threshold: embed?.threshold ?? DEFAULT_THRESHOLD };
}

function minerOver<Source, Target>(
  inputs: readonly Input[],
  { sides: [from, to], neighbours, threshold }: Searched,
): Miner<Source, Target> {
  const scorerFor = createScorers(neighbours);
  const [sources, targets] = inputs.map(({ texts }) => texts ?? []);
  const pairAt = (
    { margin, cosine }: Pick<Candidate, 'margin' | 'cosine'>,
    sourceIndex: number,
    targetIndex: number,
  ): Pair<Source, Target> =>
    ({ margin, cosine, sourceIndex, targetIndex, source: sources[sourceIndex], target: targets[targetIndex] }) as Pair<
      Source,
      Target
    >;
  const pairOf = (candidate: Candidate): Pair<Source, Target> =>
    pairAt(candidate, from.indices[candidate.source], to.indices[candidate.target]);

  function judgingFor(options: MineOptions<Source, Target>, lowest: number): Judging {
    checkMineOptions(options, inputs);
    const { margin = 'ratio', maxLengthRatio, filter, signal } = options;
    const allows = (candidate: Candidate): boolean => {
      if (candidate.margin <= lowest) return false;
      if (maxLengthRatio !== undefined) {
        const [a, b] = [sources[from.indices[candidate.source]].length, targets[to.indices[candidate.target]].length];
        if (Math.max(a / b, b / a) > maxLengthRatio) return false;
      }
      return !filter || filter(pairOf(candidate));
    };
    return { score: scorerFor(margin), allows, signal };
  }

  function checkIndices(pairs: readonly IndexPair[], name: string): void {
    const stray = pairs.findIndex(
      ([source, target]) => from.rows[source] === undefined || to.rows[target] === undefined,
    );
    if (stray < 0) return;
    const counts = `there are ${from.rows.length} sources and ${to.rows.length} targets`;
    throw new RangeError(`${name} ${stray + 1} is [${pairs[stray]}], but ${counts}. Give indices from 0.`);
  }

  const mine: Miner<Source, Target>['mine'] = async (options = {}) => {
    const { margin = 'ratio', retrieval = 'max', dropSimilar, signal } = options;
    const candidates = await retrieve(
      neighbours,
      retrieval,
      judgingFor(options, options.threshold ?? (margin === 'ratio' ? threshold : 0)),
    );
    const pairs: Pair<Source, Target>[] = [];
    await forEachPaced(candidates.length, { signal }, (i) => {
      const pair = pairOf(candidates[i]);
      if (!dropSimilar || surfaceSimilarity(sources[pair.sourceIndex], targets[pair.targetIndex]) < dropSimilar)
        pairs.push(pair);
    });
    return pairs;
  };

  return {
    threshold,
    mine,
    async search(options = {}) {
      const best = await bestOfEach(neighbours, 'forward', judgingFor(options, Number.NEGATIVE_INFINITY));
      return Array.from(from.rows, (row, index) => best[row] && pairAt(best[row], index, to.indices[best[row].target]));
    },
    async score({ pairs, ...options } = {}) {
      if (!pairs && from.rows.length !== to.rows.length) {
        throw new RangeError(
          `There are ${from.rows.length} sources but ${to.rows.length} targets. Give one target for each source.`,
        );
      }
      const wanted = pairs ?? Array.from(from.rows, (_, index): IndexPair => [index, index]);
      checkIndices(wanted, 'Pair');
      const [{ score, signal }, scored] = [judgingFor(options, 0), [] as Pair<Source, Target>[]];
      await forEachPaced(wanted.length, { signal }, (i) => {
        const [source, target] = [from.rows[wanted[i][0]], to.rows[wanted[i][1]]];
        const cosine =
          source < 0 || target < 0 ? Number.NaN : cosineOf(rowOf(from.matrix, source), rowOf(to.matrix, target));
        scored.push(
          pairAt({ margin: Number.isNaN(cosine) ? cosine : score(source, target, cosine), cosine }, ...wanted[i]),
        );
      });
      return scored;
    },
    async tune(gold, options = {}) {
      if (gold.length === 0) throw new RangeError('There are no gold pairs. Give at least one.');
      checkIndices(gold, 'Gold pair');
      // A repeated sentence is found under its first index, whichever the gold pair names.
      const keyOf = (source: number, target: number): string =>
        `${from.indices[from.rows[source]] ?? source} ${to.indices[to.rows[target]] ?? target}`;
      const truth = new Set(gold.map((pair) => keyOf(...pair)));
      const pairs = await mine({ ...options, threshold: Number.NEGATIVE_INFINITY });
      return tuneThreshold(
        pairs.map(({ margin, sourceIndex, targetIndex }) => ({
          margin,
          isGold: truth.has(keyOf(sourceIndex, targetIndex)),
        })),
        truth.size,
      );
    },
  };
}

/** Embeds two corpora and finds their neighbours once, for mining, scoring, searching and tuning. */
export async function createMiner<Source extends Sentences, Target extends Sentences>(
  sources: Source,
  targets: Target,
  options: MinerOptions = {},
): Promise<Miner<Source, Target>> {
  const inputs = inputsOf(sources, targets, options);
  return minerOver(inputs, await embedAndSearch(inputs, options));
}

/** Finds the sentences of two corpora that mean the same, by the margin of Xu et al. 2022, eq. 3. Best first. */
export async function minePairs<Source extends Sentences, Target extends Sentences>(
  sources: Source,
  targets: Target,
  options: MinerOptions & MineOptions<Source, Target> = {},
): Promise<Pair<Source, Target>[]> {
  checkMineOptions(options, inputsOf(sources, targets, options));
  return (await createMiner(sources, targets, options)).mine(options);
}
