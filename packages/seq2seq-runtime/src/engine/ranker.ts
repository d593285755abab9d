import type { Ranking } from '../decoding/decoder.js';
import type { GraphSpec } from '../onnx/serialize.js';
import type { Tensors } from '../onnx/session.js';
import type { Tensor } from '../onnx/tensor.js';

/** Ranks logits. In JavaScript, the exponentials would take as long as a small model's whole step. */
export const RANKER: GraphSpec = {
  inputs: [
    { name: 'logits', type: 'float32', shape: ['rows', 'vocabulary'] },
    { name: 'top_k', type: 'int64', shape: [1] },
  ],
  outputs: [
    { name: 'top_log_probabilities', type: 'float32', shape: ['rows', 'k'] },
    { name: 'top_ids', type: 'int64', shape: ['rows', 'k'] },
  ],
  nodes: [
    { op: 'LogSoftmax', inputs: ['logits'], outputs: ['all'] },
    { op: 'TopK', inputs: ['all', 'top_k'], outputs: ['top_log_probabilities', 'top_ids'] },
  ],
  initializers: new Map(),
};

/** A value for the input `top_k`. */
export const countTensor = (count: number): Tensor => ({ data: BigInt64Array.of(BigInt(count)), dims: [1] });

/** Reads the outputs of a graph that ranks. */
export const rankingOf = ({ top_ids, top_log_probabilities }: Tensors): Ranking => ({
  ids: Int32Array.from(top_ids.data as BigInt64Array, Number),
  logProbabilities: top_log_probabilities.data as Float32Array,
});
