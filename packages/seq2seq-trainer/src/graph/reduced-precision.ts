import { type Tensor, toFloat16 } from '@kba/seq2seq-runtime/onnx';
import type { Graph, Value } from './graph.js';
import { cast } from './shapes.js';

/** Weights that share one scale. Smaller blocks are more exact, and slower. */
const BLOCK = 128;

type Matrix = Tensor<Float32Array>;

function transposed({ data, dims: [rows, columns] }: Matrix): Matrix {
  const result = new Float32Array(data.length);
  for (let first = 0; first < rows; first += 16) {
    const last = Math.min(rows, first + 16);
    for (let j = 0; j < columns; j++) for (let i = first; i < last; i++) result[j * rows + i] = data[i * columns + j];
  }
  return { data: result, dims: [columns, rows] };
}

/** The layout of MatMulNBits: each row in blocks, each value a byte around 128, times its block's scale. */
function quantize({ data, dims: [rows, columns] }: Matrix): { bytes: Uint8Array; scales: Float32Array } {
  const blocks = Math.ceil(columns / BLOCK);
  const bytes = new Uint8Array(rows * blocks * BLOCK).fill(128);
  const scales = new Float32Array(rows * blocks);
  for (let block = 0; block < scales.length; block++) {
    const column = (block % blocks) * BLOCK;
    const [start, count] = [Math.floor(block / blocks) * columns + column, Math.min(BLOCK, columns - column)];
    let largest = 0;
    for (let i = 0; i < count; i++) largest = Math.max(largest, Math.abs(data[start + i]));
    scales[block] = largest / 127;
    const inverse = largest && 127 / largest;
    for (let i = 0; i < count; i++) bytes[block * BLOCK + i] = 128.5 + data[start + i] * inverse;
  }
  return { bytes, scales };
}

// A training run builds two graphs over the same weights.
const quantized = new WeakMap<Float32Array, ReturnType<typeof quantize>>();

function int8Product(x: Value, weight: Matrix): Value {
  const { graph } = x;
  const [N, K] = weight.dims;
  const { bytes, scales } = quantized.get(weight.data) ?? quantize(weight);
  quantized.set(weight.data, { bytes, scales });
  const blocks = scales.length / N;
  const operands = [x, graph.constant(bytes, [N, blocks, BLOCK]), graph.constant(scales, [N, blocks])];
  // Accuracy level 4 quantises x in blocks too. With one scale for all of it, T5's outliers would swamp the rest.
  const attributes = { K, N, bits: 8, block_size: BLOCK, accuracy_level: 4 };
  return graph.node('MatMulNBits', operands, [x.shape[0], N], { domain: 'com.microsoft', attributes });
}

function float16Product(graph: Graph, x: Value, { data, dims }: Matrix): Value {
  const operands = [cast(x, 'float16'), graph.constant(toFloat16(data), dims)];
  return cast(graph.node('Gemm', operands, [x.shape[0], dims[0]], { attributes: { transB: 1 } }), 'float32');
}

/** x · weightᵀ at the graph's precision, if that is under float32 and the weight is fixed. x and the result are float32. */
export function reducedProduct(x: Value, weight: Value): Value | undefined {
  const { graph } = x;
  const { precision = 'float32', frozen } = graph.options;
  const stored = frozen?.get(weight.name) as Matrix | undefined;
  if (!stored || precision === 'float32') return undefined;
  const product = (rows: Value, matrix: Matrix): Value =>
    precision === 'int8' ? int8Product(rows, matrix) : float16Product(graph, rows, matrix);
  return graph.record(product(x, stored), [x, (dy) => product(dy, transposed(stored))]);
}
