import type { Tensors } from '../onnx/session.js';
import { ARRAYS, bytesOf, elementType, type Tensor } from '../onnx/tensor.js';

/**
 * Gives a function that picks rows of tensors. Its results last until its next call, because it uses their memory
 * again: at every step of a beam search, fresh memory would cost more than the copying does.
 */
export function createRowPicker(): (tensors: Tensors, rows: readonly number[]) => Tensors {
  const buffers = new Map<string, ArrayBuffer>();
  function pick(name: string, tensor: Tensor, rows: readonly number[]): Tensor {
    const { data, dims } = tensor;
    const width = data.byteLength / dims[0];
    const shape = [rows.length, ...dims.slice(1)];
    const length = (data.length / dims[0]) * rows.length;
    if (rows.length <= dims[0] && rows.every((row, i) => row === i))
      return { data: data.subarray(0, length), dims: shape };
    if (!((buffers.get(name)?.byteLength ?? -1) >= width * rows.length)) {
      buffers.set(name, new ArrayBuffer(2 * width * rows.length));
    }
    const picked = new ARRAYS[elementType(data)](buffers.get(name) as ArrayBuffer, 0, length);
    const [from, to] = [bytesOf(data), bytesOf(picked)];
    for (const [i, row] of rows.entries()) to.set(from.subarray(row * width, (row + 1) * width), i * width);
    return { data: picked, dims: shape };
  }
  return (tensors, rows) =>
    Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, pick(name, tensor, rows)]));
}

/**
 * Gives a function that picks rows of a cache, and adds each one's latest position along `axis`. It takes turns between
 * two buffers, so a result may be the next call's `past`, and lasts no longer.
 */
export function createGrower(axis: number): (past: Tensor, latest: Tensor, rows: readonly number[]) => Tensor {
  const buffers = [new ArrayBuffer(0), new ArrayBuffer(0)];
  return (past, latest, rows) => {
    const dims = past.dims.with(0, rows.length).with(axis, past.dims[axis] + 1);
    const blocks = dims.slice(1, axis).reduce((a, b) => a * b, 1); // In each row, such as one for each head.
    const added = latest.data.byteLength / latest.dims[0] / blocks;
    const kept = added * past.dims[axis];
    const size = rows.length * blocks * (kept + added);
    if (buffers.reverse()[0].byteLength < size) buffers[0] = new ArrayBuffer(2 * size);
    const [old, recent, to] = [bytesOf(past.data), bytesOf(latest.data), new Uint8Array(buffers[0])];
    for (let block = 0; block < rows.length * blocks; block++) {
      const from = rows[Math.floor(block / blocks)] * blocks + (block % blocks);
      to.set(old.subarray(from * kept, (from + 1) * kept), block * (kept + added));
      to.set(recent.subarray(from * added, (from + 1) * added), block * (kept + added) + kept);
    }
    return { data: new ARRAYS[elementType(latest.data)](buffers[0], 0, size / latest.data.BYTES_PER_ELEMENT), dims };
  };
}

/** Gives a function that picks rows of tensors which never change, and copies only when the rows do. */
export function fixedRows(tensors: Tensors): (rows: readonly number[]) => Tensors {
  const pick = createRowPicker();
  let last: { key: string; picked: Tensors } | undefined;
  return (rows) => {
    if (last?.key !== String(rows)) last = { key: String(rows), picked: pick(tensors, rows) };
    return last.picked;
  };
}

/** A cache with no positions yet, for the inputs of a session. Named sizes after the first are taken as its length. */
export function emptyCache(
  inputs: readonly { name: string; type: string; shape: readonly (number | string)[] }[],
  rows: number,
): Tensors {
  return Object.fromEntries(
    inputs.map(({ name, type, shape }) => {
      const dims = shape.map((size, axis) => (axis === 0 ? rows : typeof size === 'number' ? size : 0));
      return [name, { data: new ARRAYS[type as keyof typeof ARRAYS](0), dims }];
    }),
  );
}
