import type { Tokenizer } from '@kba/seq2seq-runtime';
import { add, logistic, multiply, relu, subtract, tanh } from '../graph/arithmetic.js';
import type { Value } from '../graph/graph.js';
import { affine, dropout } from '../graph/layers.js';
import { checkCounts } from '../settings.js';
import type { Architecture } from './architecture.js';
import { resolveSizes, scratchModel, type TransformerOptions } from './scratch-model.js';
import { segmentAttention } from './segment-attention.js';

/** The size of a Gated Transformer-XL. */
export interface GtrxlOptions extends TransformerOptions {
  /** Tokens in a segment. Default 32. */
  readonly segment?: number;
  /** How many tokens before its own a segment attends to. Default: as many as a segment has. */
  readonly memory?: number;
}

/** With this bias, a gate at first lets 88% of its input through as it is. */
const GATE_BIAS = 2;

/** The GRU gate of Parisotto et al. 2019, §3.2, between a sublayer's input x and its output y. */
function gate(x: Value, y: Value, name: string): Value {
  const { graph } = x;
  const hidden = x.shape.at(-1) as number;
  const weight = (part: string): Value =>
    graph.parameter(`${name}.${part}.weight`, [hidden, hidden], { deviation: (2 * hidden) ** -0.5 });
  const mix = (part: string, state: Value): Value =>
    add(affine(y, weight(`${part}.input`)), affine(state, weight(`${part}.state`)));
  const bias = graph.parameter(`${name}.bias`, [hidden], { constant: GATE_BIAS });
  const reset = logistic(mix('reset', x));
  const update = logistic(subtract(mix('update', x), bias));
  const candidate = tanh(mix('candidate', multiply(reset, x)));
  return add(x, multiply(update, subtract(candidate, x)));
}

/** The generator of Abegg 2020: a Gated Transformer-XL (Parisotto et al. 2019) as an encoder-decoder. */
export function gtrxl(tokenizer: Pick<Tokenizer, 'size' | 'special'>, options: GtrxlOptions = {}): Architecture {
  const { segment = 32, memory = segment } = options;
  checkCounts({ segment });
  checkCounts({ memory }, 0);
  const config = { type: 'gtrxl', ...resolveSizes(options), segment, memory };
  return scratchModel(tokenizer, config, {
    place: (x) => x,
    attention: (pass) => segmentAttention(pass, config),
    join: (x, y, name) => gate(x, dropout(relu(y)), `${name}.gate`),
  });
}
