import { add, gelu, matMul, multiply, relu, swapLast } from '../graph/arithmetic.js';
import type { Value } from '../graph/graph.js';
import { embed, layerNorm, linear, softmax } from '../graph/layers.js';
import { slice } from '../graph/shapes.js';
import { joinHeads, paddingBias, projectHeads } from './attention.js';

/** No gradient flows through it. */
const exactGelu = (x: Value): Value =>
  multiply(multiply(x, add(x.graph.node('Erf', [multiply(x, Math.SQRT1_2)], x.shape), 1)), 0.5);

/** The activations of a BERT, by Hugging Face's names. */
export const ACTIVATIONS = { gelu: exactGelu, gelu_new: gelu, gelu_pytorch_tanh: gelu, relu };

/** Everything that defines a BERT. */
export interface BertConfig {
  readonly vocabulary: number;
  readonly hidden: number;
  readonly heads: number;
  readonly feedForward: number;
  readonly layers: number;
  readonly positions: number;
  readonly tokenTypes: number;
  readonly epsilon: number;
  readonly activation: keyof typeof ACTIVATIONS;
}

/** Devlin et al. 2019, §5.3. */
const SUMMED_LAYERS = 4;

/**
 * The sum of BERT's last four layers, with the parameter names of Hugging Face's `BertModel` under `bert.`.
 * ids, mask: [batch, source] → [batch, source, hidden].
 */
export function bertEmbeddings(ids: Value, mask: Value, config: BertConfig): Value {
  const { hidden, heads, epsilon } = config;
  const table = (name: string, rows: number): Value =>
    ids.graph.parameter(`bert.embeddings.${name}_embeddings.weight`, [rows, hidden], { deviation: 0.02 });
  const output = (x: Value, inner: Value, name: string): Value =>
    layerNorm(add(x, linear(inner, `${name}.dense`, hidden)), `${name}.LayerNorm`, epsilon);

  const bias = paddingBias(mask);
  const places = add(
    slice(table('position', config.positions), 0, 0, ids.shape[1]),
    slice(table('token_type', config.tokenTypes), 0, 0, 1),
  );
  let x = layerNorm(add(embed(table('word', config.vocabulary), ids), places), 'bert.embeddings.LayerNorm', epsilon);
  const states: Value[] = [];
  for (let layer = 0; layer < config.layers; layer++) {
    const name = `bert.encoder.layer.${layer}`;
    const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
      projectHeads(x, `${name}.attention.self.${part}`, heads),
    );
    const weights = softmax(add(multiply(matMul(queries, swapLast(keys)), (hidden / heads) ** -0.5), bias));
    x = output(x, joinHeads(matMul(weights, values)), `${name}.attention.output`);
    const inner = ACTIVATIONS[config.activation](linear(x, `${name}.intermediate.dense`, config.feedForward));
    x = output(x, inner, `${name}.output`);
    states.push(x);
  }
  return states.slice(-SUMMED_LAYERS).reduce((total, state) => add(total, state));
}
