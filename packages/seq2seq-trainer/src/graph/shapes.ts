import type { Dim, Value } from './graph.js';

/** The size of several axes merged into one. */
export function product(dims: readonly Dim[]): Dim {
  if (dims.every((dim) => typeof dim === 'number')) return dims.reduce((a, b) => a * b, 1);
  return dims.filter((dim) => dim !== 1).join('*');
}

/** The shape of an elementwise operation on two shapes, by NumPy's rules. */
export function broadcastShape(a: readonly Dim[], b: readonly Dim[]): Dim[] {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, i) => {
    const [x, y] = [a.at(-1 - i) ?? 1, b.at(-1 - i) ?? 1];
    if (x !== y && x !== 1 && y !== 1) throw new Error(`The shapes [${a}] and [${b}] do not broadcast.`);
    return x === 1 ? y : x;
  }).reverse();
}

/** The same values in another shape. */
export function reshape(x: Value, shape: readonly Dim[]): Value {
  if (String(shape) === String(x.shape)) return x;
  const { graph } = x;
  // The last named size is left for ONNX to work out, so it need not be the axis of any input.
  const last = shape.findLastIndex((dim) => typeof dim === 'string');
  const sizes = graph.sizes(last < 0 ? shape : shape.with(last, -1));
  return graph.record(graph.node('Reshape', [x, sizes], shape), [x, (dy) => reshape(dy, x.shape)]);
}

/** Merges every axis but the last. */
export function flatten(x: Value): Value {
  return reshape(x, [product(x.shape.slice(0, -1)), ...x.shape.slice(-1)]);
}

/** Reorders axes. */
export function transpose(x: Value, perm: readonly number[]): Value {
  const shape = perm.map((axis) => x.shape[axis]);
  const inverse = perm.map((_, axis) => perm.indexOf(axis));
  const y = x.graph.node('Transpose', [x], shape, { attributes: { perm } });
  return x.graph.record(y, [x, (dy) => transpose(dy, inverse)]);
}

/** Sums over axes, which stay with size 1. */
export function sum(x: Value, axes: readonly number[]): Value {
  const { graph } = x;
  const shape = x.shape.map((dim, axis) => (axes.includes(axis) || axes.includes(axis - x.shape.length) ? 1 : dim));
  return graph.record(graph.node('ReduceSum', [x, graph.sizes(axes)], shape), [x, (dy) => expand(dy, x.shape)]);
}

/** Repeats values to fill a shape. */
export function expand(x: Value, shape: readonly Dim[]): Value {
  const { graph } = x;
  return graph.record(graph.node('Expand', [x, graph.sizes(shape)], shape), [x, (dy) => unbroadcast(dy, x.shape)]);
}

/** Sums a gradient over the axes along which its operand was repeated. */
export function unbroadcast(gradient: Value, shape: readonly Dim[]): Value {
  const extra = gradient.shape.length - shape.length;
  const axes = [...gradient.shape.keys()].filter((axis) => gradient.shape[axis] !== (shape[axis - extra] ?? 1));
  return reshape(axes.length > 0 ? sum(gradient, axes) : gradient, shape);
}

/** `count` positions of one axis, from `start`. No gradient flows through it. */
export function slice(x: Value, axis: number, start: Dim, count: Dim): Value {
  const { graph } = x;
  const from = graph.sizes([start]);
  const to = graph.node('Add', [from, graph.sizes([count])], [1]);
  return graph.node('Slice', [x, from, to, graph.sizes([axis])], x.shape.with(axis, count));
}

/** Joins two tensors along one axis. No gradient flows through it. */
export function concat(a: Value, b: Value, axis: number): Value {
  const [x, y] = [a.shape[axis], b.shape[axis]];
  const size = typeof x === 'number' && typeof y === 'number' ? x + y : `${x}+${y}`;
  return a.graph.node('Concat', [a, b], a.shape.with(axis, size), { attributes: { axis } });
}

/** Token ids with another in the first place of each row. ids: [batch, length]. */
export function withFirst(ids: Value, id: number): Value {
  const [batch, length] = ids.shape;
  const first = expand(ids.graph.constant(Int32Array.of(id), []), [batch, 1]);
  return slice(concat(first, slice(ids, 1, 1, length), 1), 1, 0, length);
}

/** The same values in another type. No gradient flows through it. */
export const cast = (x: Value, type: Value['type']): Value =>
  x.graph.once(`${type} ${x.name}`, () => x.graph.node('Cast', [x], x.shape, { type, attributes: { to: { type } } }));

/** Moves values one place on along each of some axes, with zeros coming in. No gradient flows through it. */
export function shift(x: Value, axes: readonly number[]): Value {
  const { graph } = x;
  // CUDA pads no integers. Float32 holds every token id exactly.
  if (x.type !== 'float32') return cast(shift(cast(x, 'float32'), axes), x.type);
  const before = x.shape.map((_, axis) => (axes.includes(axis) ? 1 : 0));
  const padded = graph.node('Pad', [x, graph.sizes([...before, ...before.map(() => 0)])], x.shape);
  const bounds = [axes.map(() => 0), axes.map(() => -1), axes].map((values) => graph.sizes(values));
  return graph.node('Slice', [padded, ...bounds], x.shape);
}
