import { VectorError } from '../errors.js';
import { forEachPaced, type WorkOptions } from '../pace.js';
import { type Matrix, rowOf } from '../vectors.js';
import type { Embedder } from './embedder.js';
import { featuresOf, scramble } from './features.js';

// These were chosen for the best F1 on pairs from the PLABA training set; see docs/benchmarks.md.
const THRESHOLD = 1.14;
const IDF_POWER = 0.2;
/** The weight of two stems in a row, against one stem. */
const PAIR_WEIGHT = 0.5;
/** What only one sentence has can match nothing, and would only add noise. */
const LONE_WEIGHT = 0.5;
/** A value that all sentences share. It keeps two short ones from looking alike for one rare word. */
const SHARED = 2;
/** The share of a cosine that comes from how alike the two lengths are. */
const LENGTH_SHARE = 0.1;

/** The values that a feature adds to. Fewer would make its chance likeness to others larger, and more are slower. */
const SPREAD = 16;
/** The values at the end of a vector that are not features'. */
const EXTRA = 4;
const FORMAT = { format: 'kba-lexical-statistics', version: 1 } as const;

/** What fitting learns. It is plain data, and holds no words: store it with `JSON.stringify`. */
export interface LexicalStatistics {
  readonly format: typeof FORMAT.format;
  readonly version: number;
  readonly sentences: number;
  /** Features are counted in this many slots, by their hash. */
  readonly slots: number;
  /** In turn, each slot that several sentences share and their number. */
  readonly counts: readonly number[];
}

/** Options of {@link lexicalEmbedder}. */
export interface LexicalOptions {
  /** More finds a few more pairs, and is slower to search in proportion. Default 384. */
  readonly dimensions?: number;
  /** Those of an earlier `fit`. The embedder then keeps them, and has no `fit` of its own. */
  readonly statistics?: LexicalStatistics;
}

/** An embedder of words, which can be fitted once and then give its statistics. */
export interface LexicalEmbedder extends Embedder {
  (texts: readonly string[], options?: WorkOptions): Promise<Matrix>;
  readonly fit?: (texts: readonly string[], options?: WorkOptions) => Promise<LexicalEmbedder>;
  readonly threshold: number;
  readonly statistics?: LexicalStatistics;
}

const slotOf = (feature: number, slots: number): number => (feature >>> 1) % slots;

async function countFeatures(texts: readonly string[], options: WorkOptions): Promise<LexicalStatistics> {
  const slots = Math.min(2 ** 24, 256 * (texts.length + 16));
  const [table, counts] = [new Uint32Array(slots), [] as number[]];
  await forEachPaced(texts.length, options, (row) => {
    for (const feature of featuresOf(texts[row])) table[slotOf(feature, slots)]++;
  });
  await forEachPaced(slots / 256, { signal: options.signal }, (piece) => {
    for (let slot = 256 * piece; slot < 256 * (piece + 1); slot++) if (table[slot] > 1) counts.push(slot, table[slot]);
  });
  return { ...FORMAT, sentences: texts.length, slots, counts };
}

/** The weight of each slot. With no statistics, every feature has that of a fairly rare word. */
function weightsOf(statistics: LexicalStatistics | undefined): Float32Array {
  if (!statistics) return Float32Array.of(5 ** IDF_POWER);
  const { sentences, slots, counts } = statistics;
  const weigh = (count: number): number => Math.log((Math.max(sentences, count) + 1) / (count + 0.5)) ** IDF_POWER;
  const weights = new Float32Array(slots).fill(LONE_WEIGHT * weigh(1));
  for (let i = 0; i < counts.length; i += 2) weights[counts[i]] = weigh(counts[i + 1]);
  return weights;
}

function writeVector(text: string, weights: Float32Array, vector: Float32Array): void {
  const [features, size] = [featuresOf(text), vector.length - EXTRA];
  if (features.size === 0) return;
  for (const feature of features) {
    const step = (weights[slotOf(feature, weights.length)] * (feature & 1 ? PAIR_WEIGHT : 1)) / Math.sqrt(SPREAD);
    for (let i = 0; i < SPREAD; i++) {
      const random = scramble(feature + Math.imul(i + 1, 0x9e3779b9));
      vector[(random >>> 1) % size] += step * ((random & 1) * 2 - 1);
    }
  }
  vector[size] = SHARED;
  let squares = 0;
  for (let i = 0; i <= size; i++) squares += vector[i] * vector[i];
  // These three give ½ + ½·cos(angle between two lengths), which falls from 1 for equal ones to 0 at 7 to 1.
  const [scale, angle] = [
    Math.sqrt((squares * LENGTH_SHARE) / (1 - LENGTH_SHARE) / 2),
    (Math.PI / 2) * Math.log(text.normalize().trim().length),
  ];
  vector.set([scale, scale * Math.cos(angle), scale * Math.sin(angle)], size + 1);
}

/** An embedder that needs no model: a text's words and pairs of words, weighted by rarity and hashed, and its length. */
export function lexicalEmbedder({ dimensions = 384, statistics }: LexicalOptions = {}): LexicalEmbedder {
  if (!Number.isInteger(dimensions) || dimensions < 16) {
    throw new RangeError(`dimensions is ${dimensions}, but it must be a whole number from 16.`);
  }
  if (statistics && (statistics.format !== FORMAT.format || !(statistics.version <= FORMAT.version))) {
    throw new VectorError('These are not lexical statistics that this release reads. Fit again, or upgrade.');
  }
  const weights = weightsOf(statistics);

  async function embed(texts: readonly string[], options: WorkOptions = {}): Promise<Matrix> {
    const matrix = { data: new Float32Array(texts.length * dimensions), dimensions };
    await forEachPaced(texts.length, options, (row) => writeVector(texts[row], weights, rowOf(matrix, row)));
    return matrix;
  }

  const fit = async (texts: readonly string[], options: WorkOptions = {}): Promise<LexicalEmbedder> =>
    lexicalEmbedder({ dimensions, statistics: await countFeatures(texts, options) });

  return Object.assign(embed, { threshold: THRESHOLD }, statistics ? { statistics } : { fit });
}
