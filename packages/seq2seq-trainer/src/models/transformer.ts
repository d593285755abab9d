import type { Tokenizer } from '@kba/seq2seq-runtime';
import { add, multiply, relu } from '../graph/arithmetic.js';
import type { Dim, Graph, Value } from '../graph/graph.js';
import { affine, dropout, embed, layerNorm, linear, logProbabilityOf } from '../graph/layers.js';
import { slice } from '../graph/shapes.js';
import type { Architecture, Encoded, Prediction, Remember } from './architecture.js';
import { attend, causalBias, paddingBias, projectHeads } from './attention.js';
import { copySource, withCopyGate } from './copy-gate.js';

/** The size of a transformer. The defaults are those of Xu et al. 2022. */
export interface TransformerOptions {
  /** Layers in the encoder, and in the decoder. Default 4. */
  readonly layers?: number;
  /** Default 4. */
  readonly heads?: number;
  /** Default 256. */
  readonly hidden?: number;
  /** Default: four times `hidden`. */
  readonly feedForward?: number;
  /** The most tokens in a sentence. Default 100. */
  readonly maxLength?: number;
  /** Let the decoder point at source tokens, which it learns far sooner than writing them again. Default false. */
  readonly copyGate?: boolean;
  /** Default `expert` and `lay`. */
  readonly styles?: readonly string[];
}

/** Vaswani et al. 2017, §3.5, after a first row of zeros for the style token, which has no position. */
function positionTable(positions: number, hidden: number): Float32Array {
  return new Float32Array((positions + 1) * hidden).map((_, i) => {
    const [position, channel] = [Math.floor(i / hidden) - 1, i % hidden];
    const angle = position / 10_000 ** ((channel - (channel % 2)) / hidden);
    return position < 0 ? 0 : channel % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
}

/**
 * The encoder-decoder of Xu et al. 2022. Layer norm comes ahead of each sublayer, and one table embeds the input, the
 * output and the styles.
 */
export function transformer(
  tokenizer: Pick<Tokenizer, 'size' | 'special'>,
  options: TransformerOptions = {},
): Architecture {
  const { layers = 4, heads = 4, hidden = 256, feedForward = 4 * hidden, maxLength = 100 } = options;
  const { copyGate = false, styles = ['expert', 'lay'] } = options;
  if (hidden % heads !== 0)
    throw new RangeError(`hidden is ${hidden}, but it must be a multiple of the ${heads} heads.`);
  const config = { type: 'transformer', layers, heads, hidden, feedForward, maxLength, copyGate, styles };
  const longest = maxLength + 1; // With the start or end token.
  const positions = positionTable(longest, hidden);

  const table = (graph: Graph): Value =>
    graph.parameter('embedding.weight', [tokenizer.size + styles.length, hidden], { deviation: hidden ** -0.5 });

  /** [batch, length] → [batch, length, hidden]. */
  const embedTokens = (ids: Value): Value => multiply(embed(table(ids.graph), ids), Math.sqrt(hidden));

  function embedAt(ids: Value, encodings: Float32Array, offset: Dim): Value {
    const all = ids.graph.constant(encodings, [encodings.length / hidden, hidden]);
    return dropout(add(embedTokens(ids), slice(all, 0, offset, ids.shape[1])));
  }

  const residual = (x: Value, name: string, sublayer: (normed: Value, name: string) => Value): Value =>
    add(x, dropout(sublayer(layerNorm(x, `${name}.norm`), name)));

  const feed = (x: Value, name: string): Value =>
    linear(relu(linear(x, `${name}.inner`, feedForward)), `${name}.output`, hidden);

  function predict(states: Value): Prediction {
    const logits = affine(states, table(states.graph)); // [batch, target, vocabulary + styles]
    return {
      logProbabilityOf: (ids) => logProbabilityOf(logits, ids),
      logProbabilities: () => states.graph.node('LogSoftmax', [logits], logits.shape),
    };
  }

  function encode(ids: Value, mask: Value): Encoded {
    const bias = paddingBias(mask);
    let x = embedAt(ids, positions, 0); // [batch, source, hidden]
    for (let layer = 0; layer < layers; layer++) {
      x = residual(x, `encoder.${layer}.attention`, (h, name) =>
        attend(h, name, projectHeads(h, `${name}.key`, heads), projectHeads(h, `${name}.value`, heads), bias),
      );
      x = residual(x, `encoder.${layer}.feed`, feed);
    }
    const memory = layerNorm(x, 'encoder.norm');
    // The decoder's keys and values are the same at every step, so they are computed here, once.
    const encoded: Record<string, Value> = { bias };
    for (let layer = 0; layer < layers; layer++) {
      for (const name of [`decoder.${layer}.cross.key`, `decoder.${layer}.cross.value`]) {
        encoded[name] = projectHeads(memory, name, heads);
      }
    }
    return copyGate ? { ...encoded, ...copySource(ids, memory, tokenizer.special.start, embedTokens) } : encoded;
  }

  function decode(ids: Value, encoded: Encoded, offset: Dim, remember: Remember): Prediction {
    const { graph } = ids;
    const { bias, sourceIds, keys } = encoded;
    const history = remember('ids', ids, 1);
    const causal = causalBias(graph, ids.shape[1], longest);
    const cached = (h: Value, name: string): Value => remember(name, projectHeads(h, name, heads), 2);
    let x = embedAt(ids, positions.subarray(hidden), offset); // [batch, target, hidden]
    for (let layer = 0; layer < layers; layer++) {
      x = residual(x, `decoder.${layer}.attention`, (h, name) =>
        attend(h, name, cached(h, `${name}.key`), cached(h, `${name}.value`), causal),
      );
      x = residual(x, `decoder.${layer}.cross`, (h, name) =>
        attend(h, name, encoded[`${name}.key`], encoded[`${name}.value`], bias),
      );
      x = residual(x, `decoder.${layer}.feed`, feed);
    }
    const states = layerNorm(x, 'decoder.norm');
    return copyGate ? withCopyGate(predict, { states, history, offset, sourceIds, keys, bias }) : predict(states);
  }

  return { config, styles: Object.fromEntries(styles.map((style, i) => [style, tokenizer.size + i])), encode, decode };
}
