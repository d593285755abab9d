/** The array that holds each element type. */
export const ARRAYS = {
  float32: Float32Array,
  float16: Uint16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
} as const;

/** The values of a tensor. Their array type is the element type: a `Uint16Array` holds the bits of float16. */
export type TensorData = Float32Array | Uint16Array | Int32Array | BigInt64Array | Uint8Array;

/** A row-major tensor. */
export interface Tensor<Data extends TensorData = TensorData> {
  readonly data: Data;
  readonly dims: readonly number[];
}

/** The ONNX name of an array's element type. */
export function elementType(data: TensorData): keyof typeof ARRAYS {
  if (data instanceof Float32Array) return 'float32';
  if (data instanceof Uint16Array) return 'float16';
  if (data instanceof Uint8Array) return 'uint8';
  return data instanceof Int32Array ? 'int32' : 'int64';
}

/** A view of an array's bytes. */
export function bytesOf(data: TensorData): Uint8Array<ArrayBuffer> {
  return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
}

/** Whole numbers as a tensor of the type that a model's input takes. */
export function integerTensor(values: ArrayLike<number>, dims: readonly number[], type: string): Tensor {
  if (type === 'int64') return { data: BigInt64Array.from(values, BigInt), dims };
  return { data: type === 'float32' ? Float32Array.from(values) : Int32Array.from(values), dims };
}

/** Copies the given rows of the first axis into a new tensor. */
export function selectRows({ data, dims }: Tensor, rows: readonly number[]): Tensor {
  const selected = new ARRAYS[elementType(data)]((data.length / dims[0]) * rows.length);
  const [from, to, width] = [bytesOf(data), bytesOf(selected), data.byteLength / dims[0]];
  for (const [i, row] of rows.entries()) to.set(from.subarray(row * width, (row + 1) * width), i * width);
  return { data: selected, dims: [rows.length, ...dims.slice(1)] };
}

/** Pads token sequences on the right. `mask` is 1 on tokens and 0 on padding. Both are [sequences, longest]. */
export function padSequences(
  sequences: readonly ArrayLike<number>[],
  padId: number,
): { ids: Tensor<Int32Array>; mask: Tensor<Float32Array> } {
  const length = sequences.reduce((longest, sequence) => Math.max(longest, sequence.length), 0);
  const dims = [sequences.length, length];
  const ids = new Int32Array(sequences.length * length).fill(padId);
  const mask = new Float32Array(ids.length);
  for (const [row, sequence] of sequences.entries()) {
    ids.set(sequence, row * length);
    mask.fill(1, row * length, row * length + sequence.length);
  }
  return { ids: { data: ids, dims }, mask: { data: mask, dims } };
}
