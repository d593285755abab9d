import type { Value } from '../graph/graph.js';

/** What the decoder reads from the encoder. The first axis of each tensor is the batch. */
export type Encoded = Readonly<Record<string, Value>>;

/**
 * Gives a tensor for the positions so far, from the one for the new positions along `axis`. In training every
 * position is new. In the exported decoder the earlier ones come from the cache under `name`.
 */
export type Remember = (name: string, latest: Value, axis: number) => Value;

/** A decoder's distribution over the next token, at each position. */
export interface Prediction {
  /** ids: [batch, target] → [batch, target, 1]. Differentiable. */
  logProbabilityOf(ids: Value): Value;
  /** [batch, target, vocabulary]. */
  logProbabilities(): Value;
}

/** A network, defined once. Its training graph, exported encoder and cached decoder are all built from this. */
export interface Architecture {
  /** The settings that rebuild it, as plain data. */
  readonly config: { readonly type: string; readonly maxLength: number };
  /** The token that goes in front of the input to ask for each style. */
  readonly styles: Readonly<Record<string, number>>;
  /** For a pretrained model, the words that go in front of the input to ask for each style, in place of a token. */
  readonly prompts?: Readonly<Record<string, string>>;
  /** Whether `decode` takes several rows of ids in turn for each encoded input, which spares beams a copy each. */
  readonly sharesEncoding?: boolean;
  /** A frozen model whose vectors the encoder reads: [batch, source, width]. Training computes them once. */
  readonly embedder?: { readonly width: number; embed(ids: Value, mask: Value): Value };
  /** ids, mask: [batch, source]. `embedded` is the embedder's result. */
  encode(ids: Value, mask: Value, embedded?: Value): Encoded;
  /** ids: [batch, target], which stand at the positions from `offset` on. */
  decode(ids: Value, encoded: Encoded, offset: number | string, remember: Remember): Prediction;
}
