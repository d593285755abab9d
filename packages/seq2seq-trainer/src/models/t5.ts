import { add, gelu, matMul, multiply, relu, swapLast } from '../graph/arithmetic.js';
import type { Dim, Graph, Value } from '../graph/graph.js';
import { affine, dropout, embed, logProbabilityOf, rmsNorm, softmax } from '../graph/layers.js';
import { reshape } from '../graph/shapes.js';
import type { Architecture, Encoded, Prediction, Remember } from './architecture.js';
import { causalBias, joinHeads, paddingBias, splitHeads } from './attention.js';
import { adapt, type LoraOptions } from './lora.js';
import { type Buckets, relativeBias } from './relative-positions.js';

/** Everything that defines a T5 network. */
export interface T5Config extends Buckets {
  readonly type: 't5';
  readonly vocabulary: number;
  readonly hidden: number;
  readonly heads: number;
  readonly headWidth: number;
  readonly feedForward: number;
  readonly encoderLayers: number;
  readonly decoderLayers: number;
  readonly epsilon: number;
  /** Gated GELU, as in T5 1.1 and FLAN-T5, in place of ReLU. */
  readonly gated: boolean;
  /** Whether the embeddings are also the output layer, as in the first T5. */
  readonly tied: boolean;
  readonly maxLength: number;
  readonly prompts: Readonly<Record<string, string>>;
  readonly lora?: Required<LoraOptions>;
}

/** The last part of each dense layer's name. */
export const denseLayersOf = ({ gated }: Pick<T5Config, 'gated'>): string[] => [
  ...['q', 'k', 'v', 'o'],
  ...(gated ? ['wi_0', 'wi_1'] : ['wi']),
  'wo',
];

/** T5 (Raffel et al. 2020), with the parameter names of Hugging Face's `T5ForConditionalGeneration`. */
export function t5(config: T5Config): Architecture {
  const { vocabulary, hidden, heads, headWidth, feedForward, prompts, maxLength } = config;
  // Room for the end token and a prompt, which has at most a few tokens for each of its characters.
  const longest = maxLength + 1 + 4 * Math.max(0, ...Object.values(prompts).map(({ length }) => length));

  const table = (graph: Graph): Value => graph.parameter('shared.weight', [vocabulary, hidden], { deviation: 1 });
  const norm = (x: Value, name: string): Value => rmsNorm(x, name, config.epsilon);

  function dense(x: Value, name: string, size: number): Value {
    const width = x.shape.at(-1) as number;
    const weight = x.graph.parameter(`${name}.weight`, [size, width], { deviation: width ** -0.5 });
    // What goes into and comes out of `wo` overflows float16.
    const exact = name.endsWith('.wo') && x.graph.options.precision === 'float16';
    return adapt(affine(x, weight, undefined, exact), x, name, config.lora);
  }

  /** [batch, length, hidden] → [batch, heads, length, headWidth]. */
  const project = (x: Value, name: string): Value => splitHeads(dense(x, name, heads * headWidth), heads);

  /** T5 does not scale its scores. keys and values: [batch, heads, keys, headWidth]. */
  function attend(x: Value, name: string, keys: Value, values: Value, bias: Value): Value {
    const weights = softmax(add(matMul(project(x, `${name}.q`), swapLast(keys)), bias));
    return dense(joinHeads(matMul(weights, values)), `${name}.o`, hidden);
  }

  function feed(x: Value, layer: string): Value {
    const inner = (name: string): Value => dense(x, `${layer}.DenseReluDense.${name}`, feedForward);
    const activated = config.gated ? multiply(gelu(inner('wi_0')), inner('wi_1')) : relu(inner('wi'));
    return dense(activated, `${layer}.DenseReluDense.wo`, hidden);
  }

  const residual = (x: Value, layer: string, sublayer: (normed: Value, layer: string) => Value): Value =>
    add(x, dropout(sublayer(norm(x, `${layer}.layer_norm`), layer)));

  /** The first layer's table serves the whole stack. */
  function positions(graph: Graph, stack: string, offset: Dim, queries: Dim, keys: Dim): Value {
    const name = `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`;
    const biases = graph.parameter(name, [config.buckets, heads], { deviation: hidden ** -0.5 });
    return relativeBias(biases, { ...config, longest, bothWays: stack === 'encoder' }, { offset, queries, keys });
  }

  function encode(ids: Value, mask: Value): Encoded {
    const { graph, shape } = ids;
    const padding = paddingBias(mask);
    const bias = add(padding, positions(graph, 'encoder', 0, shape[1], shape[1])); // [batch, heads, source, source]
    let x = dropout(embed(table(graph), ids)); // [batch, source, hidden]
    for (let block = 0; block < config.encoderLayers; block++) {
      const name = `encoder.block.${block}.layer.0.SelfAttention`;
      x = residual(x, `encoder.block.${block}.layer.0`, (h) =>
        attend(h, name, project(h, `${name}.k`), project(h, `${name}.v`), bias),
      );
      x = residual(x, `encoder.block.${block}.layer.1`, feed);
    }
    const memory = norm(x, 'encoder.final_layer_norm');
    const encoded: Record<string, Value> = { padding };
    for (let block = 0; block < config.decoderLayers; block++) {
      for (const part of ['k', 'v']) {
        encoded[`${block}.${part}`] = project(memory, `decoder.block.${block}.layer.1.EncDecAttention.${part}`);
      }
    }
    return encoded;
  }

  /** Where the encoder's batch is smaller than the decoder's, the beams of an input stand as its query positions. */
  function attendToSource(x: Value, name: string, keys: Value, values: Value, padding: Value): Value {
    const shared = keys.shape[0] !== x.shape[0];
    const queries = shared ? reshape(x, [keys.shape[0], 'beams', hidden]) : x;
    return reshape(attend(queries, name, keys, values, padding), x.shape);
  }

  function decode(ids: Value, encoded: Encoded, offset: Dim, remember: Remember): Prediction {
    const { graph, shape } = ids;
    const relative = positions(graph, 'decoder', offset, shape[1], remember('ids', ids, 1).shape[1]);
    const causal = causalBias(graph, shape[1], longest);
    const bias = causal ? add(relative, causal) : relative; // [heads, target, positions]
    let x = dropout(embed(table(graph), ids)); // [batch, target, hidden]
    for (let block = 0; block < config.decoderLayers; block++) {
      x = residual(x, `decoder.block.${block}.layer.0`, (h, layer) => {
        const name = `${layer}.SelfAttention`;
        const [keys, values] = ['k', 'v'].map((part) => remember(`${block}.${part}`, project(h, `${name}.${part}`), 2));
        return attend(h, name, keys, values, bias);
      });
      x = residual(x, `decoder.block.${block}.layer.1`, (h, layer) =>
        attendToSource(h, `${layer}.EncDecAttention`, encoded[`${block}.k`], encoded[`${block}.v`], encoded.padding),
      );
      x = residual(x, `decoder.block.${block}.layer.2`, feed);
    }
    const states = norm(x, 'decoder.final_layer_norm');
    const logits = config.tied
      ? affine(multiply(states, hidden ** -0.5), table(graph))
      : affine(states, graph.parameter('lm_head.weight', [vocabulary, hidden], { deviation: hidden ** -0.5 }));
    return {
      logProbabilityOf: (targets) => logProbabilityOf(logits, targets),
      logProbabilities: () => graph.node('LogSoftmax', [logits], logits.shape),
    };
  }

  return { config, styles: {}, prompts, sharesEncoding: true, encode, decode };
}
