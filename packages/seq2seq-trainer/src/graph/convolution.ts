import { add, multiply } from './arithmetic.js';
import type { Dim, Value } from './graph.js';
import { scatterAdd } from './layers.js';
import { cast, expand, product, reshape, sum, transpose } from './shapes.js';

const swapFirst = (x: Value): Value => transpose(x, [1, 0, 2, 3]);

/** A kernel turned by 180 degrees. */
function flip(kernel: Value): Value {
  const { graph, shape } = kernel;
  return [2, 3].reduce((turned, axis) => {
    const backwards = graph.sizes([...Array(shape[axis]).keys()].reverse());
    return graph.node('Gather', [turned, backwards], shape, { attributes: { axis } });
  }, kernel);
}

/**
 * A convolution that keeps the size, with its own `name.weight` and `name.bias`. The kernel's sides are odd.
 * x: [batch, in, rows, columns] → [batch, channels, rows, columns].
 */
export function convolve(x: Value, name: string, channels: number, kernel: readonly [number, number]): Value {
  const { graph } = x;
  const shape = [channels, x.shape[1] as number, ...kernel];
  const weight = graph.parameter(`${name}.weight`, shape, { deviation: (product(shape.slice(1)) as number) ** -0.5 });
  const pads = [...kernel, ...kernel].map((side) => (side - 1) / 2);
  const slide = (image: Value, filter: Value, result: readonly Dim[]): Value =>
    graph.node('Conv', [image, filter], result, { attributes: { pads } });
  const y = graph.record(
    slide(x, weight, x.shape.with(1, channels)),
    [x, (dy) => slide(dy, swapFirst(flip(weight)), x.shape)],
    // With the batch as its channels, the gradient slides over the input as one large kernel.
    [weight, (dy) => swapFirst(slide(swapFirst(x), swapFirst(dy), [shape[1], channels, ...kernel]))],
  );
  return add(y, graph.parameter(`${name}.bias`, [channels, 1, 1], { constant: 0 }));
}

/** The largest of each 2 × 2 cells. x: [batch, channels, 2 · rows, 2 · columns]. */
export function maxPool(x: Value, rows: Dim, columns: Dim): Value {
  const { graph } = x;
  const shape = [...x.shape.slice(0, 2), rows, columns];
  const places = graph.reserve('places', shape, 'int64');
  const attributes = { kernel_shape: [2, 2], strides: [2, 2] };
  const y = graph.node('MaxPool', [x], shape, { attributes, alsoGives: [places] });
  const flat = (value: Value): Value => reshape(value, [product(value.shape)]);
  const zeros = (): Value => flat(expand(graph.scalar(0), x.shape));
  return graph.record(y, [x, (dy) => reshape(scatterAdd(zeros(), flat(places), flat(dy), 0), x.shape)]);
}

/** The largest value along an axis, which stays with size 1. Equal values share the gradient. */
export function maximum(x: Value, axis: number): Value {
  const { graph } = x;
  const y = graph.node('ReduceMax', [x, graph.sizes([axis])], x.shape.with(axis, 1));
  const dx = (dy: Value): Value => {
    const largest = cast(graph.node('Equal', [x, y], x.shape, { type: 'bool' }), 'float32');
    return multiply(largest, graph.node('Div', [dy, sum(largest, [axis])], y.shape));
  };
  return graph.record(y, [x, dx]);
}
