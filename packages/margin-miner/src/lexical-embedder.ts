import type { Embedder } from './embedder.js';
import type { WorkOptions } from './neighbours.js';
import { pace } from './pace.js';
import type { Matrix } from './vectors.js';

// Words are cut to this many characters, which stems well enough and in any language.
const PREFIX = 6;
// The best F1 on pairs from the PLABA training set; see docs/benchmarks.md.
const THRESHOLD = 1.25;

/** Options of {@link lexicalEmbedder}. */
export interface LexicalOptions {
  /** More is closer to the unprojected vectors, and slower to search in proportion. Default 384. */
  readonly dimensions?: number;
}

function stemsOf(text: string): Set<string> {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return new Set(words.map((word) => word.slice(0, PREFIX)));
}

/** Adds `weight` times the stem's own direction, a vector of random signs that follows from its letters. */
function addDirection(vector: Float32Array, stem: string, weight: number): void {
  let seed = 0x811c9dc5; // FNV-1a
  for (let i = 0; i < stem.length; i++) seed = Math.imul(seed ^ stem.charCodeAt(i), 0x01000193);
  let signs = 0;
  for (let i = 0; i < vector.length; i++, signs >>>= 1) {
    if (i % 32 === 0) {
      signs = seed + Math.imul(i, 0x9e3779b9);
      for (let round = 0; round < 3; round++) signs = Math.imul(signs ^ (signs >>> 16), 0x045d9f3b);
      signs ^= signs >>> 16;
    }
    vector[i] += weight * ((signs & 1) * 2 - 1);
  }
}

function withWeights(dimensions: number, weigh: (stem: string) => number): Embedder {
  async function embed(texts: readonly string[], options: WorkOptions = {}): Promise<Matrix> {
    const data = new Float32Array(texts.length * dimensions);
    const advance = pace(texts.length, options);
    for (const [row, text] of texts.entries()) {
      const vector = data.subarray(row * dimensions, (row + 1) * dimensions);
      for (const stem of stemsOf(text)) addDirection(vector, stem, weigh(stem));
      if (row % 256 === 255 || row === texts.length - 1) await advance(row + 1);
    }
    return { data, dimensions };
  }

  function fit(texts: readonly string[]): Embedder {
    const counts = new Map<string, number>();
    for (const text of texts) for (const stem of stemsOf(text)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return withWeights(dimensions, (stem) => Math.sqrt(Math.log((texts.length + 1) / ((counts.get(stem) ?? 0) + 0.5))));
  }

  return Object.assign(embed, { fit, threshold: THRESHOLD });
}

/** An embedder that needs no model: the words that are present, each weighted by √idf, randomly projected. */
export function lexicalEmbedder({ dimensions = 384 }: LexicalOptions = {}): Embedder {
  if (!Number.isInteger(dimensions) || dimensions < 1) {
    throw new RangeError(`dimensions is ${dimensions}, but it must be a whole number from 1.`);
  }
  return withWeights(dimensions, () => 1);
}
