import { lexicalEmbedder } from './embed/lexical-embedder.js';
import { type Miner, minerOver, type Searched } from './miner.js';
import {
  checkMineOptions,
  inputsOf,
  type MineOptions,
  type MinerOptions,
  type MiningProgress,
  type Pair,
  type Sentences,
} from './miner-options.js';
import type { WorkOptions } from './pace.js';
import { exactSearch } from './search/exact-search.js';
import { withinDocuments } from './search/within-documents.js';
import { findDistinct, type Input, prepareSide, type Side } from './side.js';
import { checkSameSize, tableOf } from './vectors.js';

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
  checkSameSize(tableOf(from), tableOf(to));
  // An empty side is no document's, which spares every search that case.
  const isWhole = !options.documents && sides.every(({ indices }) => indices.length > 0);
  const ids = (): (string | number)[][] =>
    sides.map(({ indices }, i) => indices.map((index) => inputs[i].documents?.[index] ?? 0));
  const neighbours = await (isWhole ? search : withinDocuments(search, ids()))(from, to, { k, ...during('search') });
  return {
    sides: sides.map(({ matrix, ...side }, i) => ({ ...side, vectors: tableOf(matrix), texts: inputs[i].texts })),
    neighbours,
    threshold: embed?.threshold,
  };
}

/** Embeds two corpora and finds their neighbours once, for mining, scoring, searching and tuning. */
export async function createMiner<Source extends Sentences, Target extends Sentences>(
  sources: Source,
  targets: Target,
  options: MinerOptions = {},
): Promise<Miner<Source, Target>> {
  return minerOver(await embedAndSearch(inputsOf(sources, targets, options), options));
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
