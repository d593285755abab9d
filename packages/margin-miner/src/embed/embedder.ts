import type { WorkOptions } from '../pace.js';
import type { Matrix } from '../vectors.js';

/** Any function from texts to vectors. */
export interface Embedder {
  (texts: readonly string[], options?: WorkOptions): Promise<readonly ArrayLike<number>[] | Matrix>;
  /** For an embedder that needs corpus statistics: gives one that has seen these texts. The miner passes both sides. */
  readonly fit?: (texts: readonly string[], options?: WorkOptions) => Embedder | Promise<Embedder>;
  /** The ratio margin above which its pairs are likely to be true, with k = 4. */
  readonly threshold?: number;
}
