import { createScorers } from './margins.js';
import { checkMineOptions, type MineOptions, type Pair } from './miner-options.js';
import type { Neighbours } from './neighbours.js';
import { forEachPaced } from './pace.js';
import { bestOfEach, type Candidate, type Judging, retrieve } from './retrieval.js';
import type { SearchedSide } from './side.js';
import { surfaceSimilarity } from './similarity.js';
import { type Tuning, tuneThreshold } from './tuning.js';
import { cosineOf } from './vectors.js';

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
export interface Searched {
  readonly sides: readonly SearchedSide[];
  readonly neighbours: Neighbours;
  /** The embedder's own. */
  readonly threshold?: number;
}

/** The miner of two sides whose neighbours are known. */
export function minerOver<Source, Target>({
  sides,
  neighbours,
  threshold = DEFAULT_THRESHOLD,
}: Searched): Miner<Source, Target> {
  const scorerFor = createScorers(neighbours);
  const [from, to] = sides;
  const [sourceAt, targetAt] = sides.map(
    ({ texts }) =>
      (index: number): string =>
        texts?.at(index) ?? '',
  );
  const pairAt = (
    { margin, cosine }: Pick<Candidate, 'margin' | 'cosine'>,
    sourceIndex: number,
    targetIndex: number,
  ): Pair<Source, Target> =>
    ({
      margin,
      cosine,
      sourceIndex,
      targetIndex,
      source: from.texts?.at(sourceIndex),
      target: to.texts?.at(targetIndex),
    }) as Pair<Source, Target>;
  const pairOf = (candidate: Candidate): Pair<Source, Target> =>
    pairAt(candidate, from.indices[candidate.source], to.indices[candidate.target]);

  function judgingFor(options: MineOptions<Source, Target>, lowest: number): Judging {
    checkMineOptions(options, sides);
    const { margin = 'ratio', maxLengthRatio, filter, signal } = options;
    const allows = (candidate: Candidate): boolean => {
      if (candidate.margin <= lowest) return false;
      if (maxLengthRatio !== undefined) {
        const [a, b] = [sourceAt(from.indices[candidate.source]).length, targetAt(to.indices[candidate.target]).length];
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
      if (!dropSimilar || surfaceSimilarity(sourceAt(pair.sourceIndex), targetAt(pair.targetIndex)) < dropSimilar)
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
        const cosine = source < 0 || target < 0 ? Number.NaN : cosineOf(from.vectors.at(source), to.vectors.at(target));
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
