import type { Embedder } from './embedder.js';
import { VectorError } from './errors.js';
import { exactSearch } from './exact-search.js';
import { lexicalEmbedder } from './lexical-embedder.js';
import type { NeighbourSearch, WorkOptions } from './neighbours.js';
import { type ScoredPair, selectPairs } from './select-pairs.js';
import { type Matrix, rowsOf, unitRows, type Vectors } from './vectors.js';

// The paper's, for LASER's vectors.
const DEFAULT_THRESHOLD = 1.06;

/** Two sentences that are likely to mean the same. A repeated sentence has the index of its first occurrence. */
export interface MinedPair extends ScoredPair {
  readonly source: string;
  readonly target: string;
}

/** How far one phase of mining has come. The search counts comparisons, and embedding counts sentences. */
export interface MiningProgress {
  readonly phase: 'embed source' | 'embed target' | 'search';
  readonly done: number;
  readonly total: number;
}

/** Options of {@link minePairs}. */
export interface MineOptions {
  /** Default: {@link lexicalEmbedder}. */
  readonly embed?: Embedder;
  /** A vector for every sentence, in place of an embedder. */
  readonly vectors?: { readonly source: Vectors; readonly target: Vectors };
  /** The neighbours that a margin compares with. Default 4. */
  readonly k?: number;
  /** Pairs must have a higher margin than this. Default: the embedder's own, or else 1.06. */
  readonly threshold?: number;
  /** Keep pairs whose sides differ only in case, spacing and punctuation. Default false. */
  readonly keepIdentical?: boolean;
  /** Default: {@link exactSearch}. */
  readonly search?: NeighbourSearch;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: MiningProgress) => void;
}

/** The distinct sentences that are not blank, each with the index of its first occurrence. */
function distinct(texts: readonly string[]): Map<string, number> {
  const firsts = new Map<string, number>();
  for (const [index, text] of texts.entries()) if (text.trim() && !firsts.has(text)) firsts.set(text, index);
  return firsts;
}

function checkedRows(vectors: Vectors, count: number, side: string): readonly ArrayLike<number>[] {
  const rows = rowsOf(vectors);
  if (rows.length === count) return rows;
  throw new VectorError(`There are ${rows.length} ${side} vectors for ${count} sentences. Give one for each sentence.`);
}

const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}]/gu, '');

/** Finds the sentences of two corpora that mean the same, by the margin of Xu et al. 2022, eq. 3. Best first. */
export async function minePairs(
  sources: readonly string[],
  targets: readonly string[],
  options: MineOptions = {},
): Promise<MinedPair[]> {
  const { vectors, k = 4, keepIdentical = false, search = exactSearch, signal, onProgress } = options;
  if (!Number.isInteger(k) || k < 1) throw new RangeError(`k is ${k}, but it must be a whole number from 1.`);
  if (vectors && options.embed) throw new RangeError('Give either embed or vectors, not both.');
  if (Number.isNaN(options.threshold)) throw new RangeError('threshold is NaN, but it must be a number.');
  const sides = { source: distinct(sources), target: distinct(targets) };
  const unfitted = vectors ? undefined : (options.embed ?? lexicalEmbedder());
  const embed = unfitted?.fit?.([...sides.source.keys(), ...sides.target.keys()]) ?? unfitted;
  const during = (phase: MiningProgress['phase']): WorkOptions => ({
    signal,
    onProgress: (progress) => onProgress?.({ phase, ...progress }),
  });

  async function prepare(side: 'source' | 'target', count: number): Promise<{ matrix: Matrix; indices: number[] }> {
    const indices = [...sides[side].values()];
    const given = vectors && checkedRows(vectors[side], count, side);
    const rows = given
      ? indices.map((index) => given[index])
      : checkedRows(await (embed as Embedder)([...sides[side].keys()], during(`embed ${side}`)), indices.length, side);
    const { matrix, kept } = unitRows(rows, (row) => `Row ${indices[row] + 1} of the ${side} vectors`);
    return { matrix, indices: kept.map((row) => indices[row]) };
  }

  const from = await prepare('source', sources.length);
  const to = await prepare('target', targets.length);
  const neighbours = await search(from.matrix, to.matrix, { k, ...during('search') });
  const threshold = options.threshold ?? embed?.threshold ?? DEFAULT_THRESHOLD;
  const pairs = selectPairs(neighbours, { threshold }).map((pair): MinedPair => {
    const [sourceIndex, targetIndex] = [from.indices[pair.sourceIndex], to.indices[pair.targetIndex]];
    return { ...pair, sourceIndex, targetIndex, source: sources[sourceIndex], target: targets[targetIndex] };
  });
  // Copies are dropped last, so that they use up their sentences instead of leaving them to worse partners.
  return keepIdentical ? pairs : pairs.filter(({ source, target }) => bare(source) !== bare(target));
}
