import type { Embedder } from './embed/embedder.js';
import { checkCounts, VectorError } from './errors.js';
import { MARGINS, type Margin } from './margins.js';
import type { NeighbourSearch } from './neighbours.js';
import { RETRIEVALS, type Retrieval } from './retrieval.js';
import type { DocumentId, Input, Texts } from './side.js';
import { rowsOf, type Vectors } from './vectors.js';

/** A corpus: its texts, or only their vectors. */
export type Sentences = readonly string[] | Vectors;

type TextOf<Side> = Side extends readonly string[] ? string : undefined;

/** A source and a target, with their indices from 0. A repeated sentence has the index of its first occurrence. */
export interface Pair<Source = string[], Target = string[]> {
  readonly margin: number;
  readonly cosine: number;
  readonly sourceIndex: number;
  readonly targetIndex: number;
  readonly source: TextOf<Source>;
  readonly target: TextOf<Target>;
}

/** How far one phase of mining has come. The search counts comparisons, and the others count sentences. */
export interface MiningProgress {
  readonly phase: 'fit' | 'embed source' | 'embed target' | 'search';
  readonly done: number;
  readonly total: number;
}

/** The options that decide the neighbours, which are what takes time. */
export interface MinerOptions {
  /** Default: `lexicalEmbedder()`, which suits two corpora in one language. */
  readonly embed?: Embedder;
  /** A vector for every text, in place of an embedder. */
  readonly vectors?: { readonly source: Vectors; readonly target: Vectors };
  /** The size of the vectors in a flat `Float32Array`. */
  readonly dimensions?: number;
  /** The neighbours that a margin compares with. Default 4. */
  readonly k?: number;
  /** A document id for every sentence. Only sentences with the same id are compared, also as neighbours. */
  readonly documents?: { readonly source: readonly DocumentId[]; readonly target: readonly DocumentId[] };
  /** Default: the exact search. */
  readonly search?: NeighbourSearch;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: MiningProgress) => void;
}

/** The options that choose pairs from the neighbours. */
export interface MineOptions<Source = string[], Target = string[]> {
  /** Default `ratio`. */
  readonly margin?: Margin;
  /** Default `max`. */
  readonly retrieval?: Retrieval;
  /** Pairs must have a higher margin than this. Default for `ratio`: the embedder's own, or else 1.06. Otherwise 0. */
  readonly threshold?: number;
  /**
   * Drops pairs whose texts are at least this alike on the surface: 1 for identical ones, about 0.9 for near copies.
   * A dropped pair still uses up its sentences, which would otherwise go to worse partners.
   */
  readonly dropSimilar?: number;
  /** The longer text may have at most this many times the characters of the shorter. */
  readonly maxLengthRatio?: number;
  /** Whether a pair may be chosen. Like `maxLengthRatio`, it leaves a refused pair's sentences to other partners. */
  readonly filter?: (pair: Pair<Source, Target>) => boolean;
  readonly signal?: AbortSignal;
}

function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new RangeError(`${name} is "${value}", but it must be one of ${choices.join(', ')}.`);
}

/** Checks options before any work is done with them. */
export function checkMineOptions(options: Omit<MineOptions, 'filter'>, inputs: readonly { texts?: Texts }[]): void {
  const { threshold = 0, dropSimilar = 1, maxLengthRatio = 1 } = options;
  checkChoice('margin', options.margin, Object.keys(MARGINS));
  checkChoice('retrieval', options.retrieval, RETRIEVALS);
  if (typeof threshold !== 'number' || Number.isNaN(threshold))
    throw new RangeError(`threshold is ${threshold}, but it must be a number.`);
  if (!(dropSimilar > 0 && dropSimilar <= 1))
    throw new RangeError(`dropSimilar is ${dropSimilar}, but it must be above 0 and at most 1.`);
  if (!(maxLengthRatio >= 1)) throw new RangeError(`maxLengthRatio is ${maxLengthRatio}, but it must be at least 1.`);
  if ((options.dropSimilar ?? options.maxLengthRatio) !== undefined && inputs.some(({ texts }) => !texts)) {
    throw new RangeError(
      'dropSimilar and maxLengthRatio need texts. Give the texts, and their vectors in the vectors option.',
    );
  }
}

/** Sorts out what the caller gave for each side, and checks that it fits together. */
export function inputsOf(sources: Sentences, targets: Sentences, options: MinerOptions): [Input, Input] {
  checkCounts({ k: options.k });
  if (options.vectors && options.embed) throw new RangeError('Give either embed or vectors, not both.');
  const inputOf = (name: Input['name'], sentences: Sentences): Input => {
    if (typeof sentences !== 'object' || !sentences)
      throw new RangeError(`The ${name}s must be an array of texts or of vectors.`);
    const isText = Array.isArray(sentences) && (sentences.length === 0 || typeof sentences[0] === 'string');
    const texts = isText ? (sentences as string[]) : undefined;
    const stray = texts?.findIndex((text) => typeof text !== 'string') ?? -1;
    if (stray >= 0)
      throw new RangeError(`Item ${stray + 1} of the ${name}s is not a string. Give an empty one to leave it out.`);
    const given = texts ? options.vectors?.[name] : (sentences as Vectors);
    const vectors = given && rowsOf(given, options.dimensions);
    const [length, documents] = [texts?.length ?? vectors?.length ?? 0, options.documents?.[name]];
    if (vectors && vectors.length !== length) {
      throw new VectorError(
        `There are ${vectors.length} ${name} vectors for ${length} sentences. Give one for each sentence.`,
      );
    }
    if (options.documents && documents?.length !== length) {
      throw new RangeError(
        `There are ${documents?.length ?? 0} ${name} document ids for ${length} sentences. Give one for each sentence.`,
      );
    }
    return { name, length, texts, vectors, documents };
  };
  const inputs: [Input, Input] = [inputOf('source', sources), inputOf('target', targets)];
  if (!options.embed && inputs.every(({ length }) => length > 0) && !inputs[0].vectors !== !inputs[1].vectors) {
    throw new RangeError(
      'One side has vectors and the other only texts. Give the embedder that made the vectors, as embed.',
    );
  }
  return inputs;
}
