import { exp, multiply, subtract } from './arithmetic.js';
import type { Value } from './graph.js';
import { reducedProduct } from './reduced-precision.js';
import { expand, flatten, product, reshape, sum, unbroadcast } from './shapes.js';

/**
 * x · weightᵀ + bias. x: [..., in], weight: [out, in] as PyTorch stores it, bias: [out]. A fixed weight
 * with no bias takes the graph's precision, unless the product must be `exact`.
 */
export function affine(x: Value, weight: Value, bias?: Value, exact = false): Value {
  const { graph } = x;
  const rows = flatten(x);
  const reduced = bias || exact ? undefined : reducedProduct(rows, weight);
  if (reduced) return reshape(reduced, x.shape.with(-1, weight.shape[0]));
  const operands = bias ? [rows, weight, bias] : [rows, weight];
  const y = graph.record(
    graph.node('Gemm', operands, [rows.shape[0], weight.shape[0]], { attributes: { transB: 1 } }),
    [rows, (dy) => graph.node('Gemm', [dy, weight], rows.shape)],
    [weight, (dy) => graph.node('Gemm', [dy, rows], weight.shape, { attributes: { transA: 1 } })],
    ...(bias ? [[bias, (dy: Value) => unbroadcast(dy, bias.shape)] as const] : []),
  );
  return reshape(y, x.shape.with(-1, weight.shape[0]));
}

/** A dense layer with its own `name.weight` and `name.bias`, started as in Glorot and Bengio 2010. */
export function linear(x: Value, name: string, size: number): Value {
  const width = x.shape.at(-1) as number;
  const weight = x.graph.parameter(`${name}.weight`, [size, width], { deviation: Math.sqrt(2 / (size + width)) });
  return affine(x, weight, x.graph.parameter(`${name}.bias`, [size], { constant: 0 }));
}

/** Layer normalisation of the last axis, with its own `name.weight` and `name.bias`. */
export function layerNorm(input: Value, name: string, epsilon?: number): Value {
  const { graph } = input;
  const x = flatten(input);
  const [rows, width] = x.shape as [string, number];
  const weight = graph.parameter(`${name}.weight`, [width], { constant: 1 });
  const bias = graph.parameter(`${name}.bias`, [width], { constant: 0 });
  const [mean, scale] = [graph.reserve('mean', [rows, 1]), graph.reserve('inverse_deviation', [rows, 1])];
  const attributes = epsilon === undefined ? undefined : { epsilon: { float: epsilon } };
  const y = graph.node('LayerNormalization', [x, weight, bias], x.shape, { attributes, alsoGives: [mean, scale] });
  const standard = multiply(subtract(x, mean), scale);
  const rowMean = (value: Value): Value => graph.node('ReduceMean', [value, graph.sizes([1])], [rows, 1]);
  const dx = (dy: Value): Value => {
    const g = multiply(dy, weight);
    return multiply(subtract(subtract(g, rowMean(g)), multiply(standard, rowMean(multiply(g, standard)))), scale);
  };
  graph.record(
    y,
    [x, dx],
    [weight, (dy) => unbroadcast(multiply(dy, standard), weight.shape)],
    [bias, (dy) => unbroadcast(dy, bias.shape)],
  );
  return reshape(y, input.shape);
}

/** T5's layer normalisation, which neither centres nor shifts (Zhang and Sennrich 2019), with its own `name.weight`. */
export function rmsNorm(input: Value, name: string, epsilon: number): Value {
  const { graph } = input;
  const x = flatten(input);
  const [rows, width] = x.shape as [string, number];
  const weight = graph.parameter(`${name}.weight`, [width], { constant: 1 });
  const rowMean = (value: Value): Value => graph.node('ReduceMean', [value, graph.sizes([-1])], [rows, 1]);
  // ONNX Runtime fuses these nodes, in this order, when nothing else reads them.
  const squares = graph.node('Pow', [x, graph.scalar(2)], x.shape);
  const root = graph.node('Sqrt', [graph.node('Add', [rowMean(squares), graph.scalar(epsilon)], [rows, 1])], [rows, 1]);
  const normed = graph.node('Div', [x, root], x.shape);
  const dx = (dy: Value): Value =>
    graph.node('Div', [subtract(dy, multiply(normed, rowMean(multiply(dy, normed)))), root], x.shape);
  return reshape(multiply(graph.record(normed, [x, dx]), weight), input.shape);
}

/** Softmax over the last axis. */
export function softmax(x: Value): Value {
  const y = x.graph.node('Softmax', [x], x.shape);
  return x.graph.record(y, [x, (dy) => multiply(y, subtract(dy, sum(multiply(dy, y), [-1])))]);
}

/** Adds `updates` into `base` at `indices` along an axis. No gradient flows through it. */
export function scatterAdd(base: Value, indices: Value, updates: Value, axis: number): Value {
  // ScatterND would need smaller indices, but with `add` it races on repeated indices across threads.
  return base.graph.node('ScatterElements', [base, indices, updates], base.shape, {
    attributes: { axis, reduction: 'add' },
  });
}

/** Rows of a table. table: [rows, width], ids: [...] → [..., width]. */
export function embed(table: Value, ids: Value): Value {
  const { graph } = table;
  const dTable = (dy: Value): Value => {
    const rows = flatten(dy);
    const indices = expand(reshape(ids, [product(ids.shape), 1]), rows.shape);
    return scatterAdd(expand(graph.scalar(0), table.shape), indices, rows, 0);
  };
  return graph.record(graph.node('Gather', [table, ids], [...ids.shape, table.shape[1]]), [table, dTable]);
}

/** The values at some places of the last axis. x: [..., width], indices: [..., count] → [..., count]. */
export function pick(x: Value, indices: Value): Value {
  const { graph } = x;
  const picked = graph.node('GatherElements', [x, indices], indices.shape, { attributes: { axis: -1 } });
  return graph.record(picked, [x, (dy) => scatterAdd(expand(graph.scalar(0), x.shape), indices, dy, -1)]);
}

/** The same tensor, with no gradient flowing through it: the tape knows a value by its identity. */
export const detach = (x: Value): Value => ({ ...x });

/** The log probability of one class in each row. logits: [..., classes], ids: [...] → [..., 1]. */
export function logProbabilityOf(logits: Value, ids: Value): Value {
  const { graph } = logits;
  const indices = reshape(ids, [...ids.shape, 1]);
  const all = graph.node('LogSoftmax', [logits], logits.shape);
  const picked = graph.node('GatherElements', [all, indices], indices.shape, { attributes: { axis: -1 } });
  // dy · (one-hot − softmax), without ever building the one-hot tensor.
  return graph.record(picked, [logits, (dy) => scatterAdd(multiply(exp(all), multiply(dy, -1)), indices, dy, -1)]);
}

/**
 * Multiplies by a mask that is fed on each run. ONNX's own Dropout restarts its generator with each session, so a
 * resumed run could not repeat it.
 */
export function dropout(x: Value): Value {
  const { graph } = x;
  if (!graph.options.dropout) return x;
  const mask = graph.input(`dropout.${graph.dropoutMasks.length}`, 'float32', x.shape);
  graph.dropoutMasks.push(mask);
  return multiply(x, mask);
}
