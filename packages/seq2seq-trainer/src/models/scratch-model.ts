import type { Tokenizer } from '@kba/seq2seq-runtime';
import { add, multiply, relu } from '../graph/arithmetic.js';
import type { Dim, Graph, Value } from '../graph/graph.js';
import { affine, dropout, embed, layerNorm, linear, logProbabilityOf } from '../graph/layers.js';
import { withFirst } from '../graph/shapes.js';
import type { Architecture, Encoded, Prediction, Remember } from './architecture.js';
import { attend, paddingBias, projectHeads } from './attention.js';
import { type BertConfig, bertEmbeddings } from './bert.js';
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
  /** The `config` of a BERT from `loadBert`, whose vectors the encoder then reads. Use that BERT's tokenizer. */
  readonly bert?: BertConfig;
}

/** The options with their defaults. */
export type Sizes = Required<Omit<TransformerOptions, 'bert'>> & Pick<TransformerOptions, 'bert'>;

/** Fills in the defaults and checks the ranges. */
export function resolveSizes(options: TransformerOptions): Sizes {
  const { layers = 4, heads = 4, hidden = 256, feedForward = 4 * hidden, maxLength = 100 } = options;
  const { copyGate = false, styles = ['expert', 'lay'], bert } = options;
  if (hidden % heads !== 0)
    throw new RangeError(`hidden is ${hidden}, but it must be a multiple of the ${heads} heads.`);
  if (bert && maxLength + 2 > bert.positions)
    throw new RangeError(`maxLength is ${maxLength}, but this BERT takes ${bert.positions - 2} tokens. Lower it.`);
  return { layers, heads, hidden, feedForward, maxLength, copyGate, styles, ...(bert && { bert }) };
}

/** The positions that one pass through the encoder or the decoder works on. */
export interface Pass {
  readonly graph: Graph;
  readonly stack: 'encoder' | 'decoder';
  /** The first new position, how many are new, and how many there are with those in the cache. */
  readonly offset: Dim;
  readonly queries: Dim;
  readonly keys: Dim;
  /** Hides the source's padding: [batch, 1, 1, source]. */
  readonly padding?: Value;
  /** Gives the keys or values of every position, from those of the new ones. */
  cached(name: string, latest: Value): Value;
}

/** What sets one kind of transformer apart. States are [batch, length, hidden]. */
export interface Blocks {
  /** Adds absolute positions to the embeddings, if the model has those. */
  place(x: Value, pass: Pass): Value;
  /** The self-attention of a pass, with the layer norm ahead of it. */
  attention(pass: Pass): (x: Value, name: string) => Value;
  /** Joins a sublayer's output to its input. */
  join(x: Value, y: Value, name: string): Value;
}

/**
 * An encoder-decoder that is trained from scratch. Layer norm comes ahead of each sublayer, and one table embeds the
 * input, the output and the styles.
 */
export function scratchModel(
  tokenizer: Pick<Tokenizer, 'size' | 'special'>,
  config: Sizes & { readonly type: string },
  { place, attention, join }: Blocks,
): Architecture {
  const { layers, heads, hidden, feedForward, copyGate, styles, bert } = config;
  const { start } = tokenizer.special;

  const table = (graph: Graph): Value =>
    graph.parameter('embedding.weight', [tokenizer.size + styles.length, hidden], { deviation: hidden ** -0.5 });

  /** [batch, length] → [batch, length, hidden]. */
  const embedTokens = (ids: Value): Value => multiply(embed(table(ids.graph), ids), Math.sqrt(hidden));

  const sublayer = (x: Value, name: string, body: (x: Value, name: string) => Value): Value =>
    join(x, body(x, name), name);

  const feed = (x: Value, name: string): Value =>
    linear(relu(linear(layerNorm(x, `${name}.norm`), `${name}.inner`, feedForward)), `${name}.output`, hidden);

  function predict(states: Value): Prediction {
    const logits = affine(states, table(states.graph)); // [batch, target, vocabulary + styles]
    return {
      logProbabilityOf: (ids) => logProbabilityOf(logits, ids),
      logProbabilities: () => states.graph.node('LogSoftmax', [logits], logits.shape),
    };
  }

  function encode(ids: Value, mask: Value, embedded?: Value): Encoded {
    const [{ graph }, source, bias] = [ids, ids.shape[1], paddingBias(mask)];
    const cached: Pass['cached'] = (_, latest) => latest;
    const pass: Pass = { graph, stack: 'encoder', offset: 0, queries: source, keys: source, padding: bias, cached };
    const selfAttention = attention(pass);
    let x = embedTokens(ids); // [batch, source, hidden]
    // The model's own embeddings stay, since they carry the style and are shared with the output.
    if (embedded) x = add(x, linear(layerNorm(embedded, 'encoder.bert.norm'), 'encoder.bert', hidden));
    x = dropout(place(x, pass));
    for (let layer = 0; layer < layers; layer++) {
      x = sublayer(x, `encoder.${layer}.attention`, selfAttention);
      x = sublayer(x, `encoder.${layer}.feed`, feed);
    }
    const memory = layerNorm(x, 'encoder.norm');
    // The decoder's keys and values are the same at every step, so they are computed here, once.
    const encoded: Record<string, Value> = { bias };
    for (let layer = 0; layer < layers; layer++) {
      for (const name of [`decoder.${layer}.cross.key`, `decoder.${layer}.cross.value`]) {
        encoded[name] = projectHeads(memory, name, heads);
      }
    }
    return copyGate ? { ...encoded, ...copySource(ids, memory, start, embedTokens) } : encoded;
  }

  function decode(ids: Value, encoded: Encoded, offset: Dim, remember: Remember): Prediction {
    const [{ graph }, { bias, sourceIds, keys }] = [ids, encoded];
    const history = remember('ids', ids, 1);
    const cached: Pass['cached'] = (name, latest) => remember(name, latest, 2);
    const pass: Pass = { graph, stack: 'decoder', offset, queries: ids.shape[1], keys: history.shape[1], cached };
    const selfAttention = attention(pass);
    let x = dropout(place(embedTokens(ids), pass)); // [batch, target, hidden]
    for (let layer = 0; layer < layers; layer++) {
      x = sublayer(x, `decoder.${layer}.attention`, selfAttention);
      x = sublayer(x, `decoder.${layer}.cross`, (h, name) =>
        attend(layerNorm(h, `${name}.norm`), name, encoded[`${name}.key`], encoded[`${name}.value`], bias),
      );
      x = sublayer(x, `decoder.${layer}.feed`, feed);
    }
    const states = layerNorm(x, 'decoder.norm');
    return copyGate ? withCopyGate(predict, { states, history, offset, sourceIds, keys, bias }) : predict(states);
  }

  return {
    config,
    styles: Object.fromEntries(styles.map((style, i) => [style, tokenizer.size + i])),
    // BERT has its own start token in place of the style.
    ...(bert && {
      embedder: { width: bert.hidden, embed: (ids, mask) => bertEmbeddings(withFirst(ids, start), mask, bert) },
    }),
    encode,
    decode,
  };
}
