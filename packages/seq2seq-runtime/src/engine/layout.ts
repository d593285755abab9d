import type { Move, Ranking } from '../decoding/decoder.js';
import type { Tensor } from '../onnx/tensor.js';

/** One batch in the sessions of a model, with its cache. */
export interface Batch {
  /** Moves, and gives the logits of every token: [rows, vocabulary]. */
  logits(move: Move): Promise<Tensor<Float32Array>>;
  /** Moves and ranks, if the graph can do that itself. */
  rank?(move: Move, count: number): Promise<Ranking>;
}

/** Encodes a batch, in the way that one family of exports needs. */
export type Layout = (inputs: readonly number[][]) => Promise<Batch>;
