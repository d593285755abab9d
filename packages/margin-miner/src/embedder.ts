import type { WorkOptions } from './neighbours.js';
import type { Vectors } from './vectors.js';

/** Any function from texts to vectors. */
export interface Embedder {
  (texts: readonly string[], options?: WorkOptions): Promise<Vectors>;
  /** For an embedder that needs corpus statistics: gives one that has seen these texts. The miner passes both sides. */
  readonly fit?: (texts: readonly string[]) => Embedder;
  /** The margin above which its pairs are likely to be true. */
  readonly threshold?: number;
}
