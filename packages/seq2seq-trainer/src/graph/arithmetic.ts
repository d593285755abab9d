import type { Value } from './graph.js';
import { broadcastShape, cast, transpose, unbroadcast } from './shapes.js';

type Operand = Value | number;
type Partial = (dy: Value, other: Value) => Value;

function elementwise(op: string, a: Value, operand: Operand, da: Partial, db: Partial): Value {
  const b = typeof operand === 'number' ? a.graph.scalar(operand) : operand;
  return a.graph.record(
    a.graph.node(op, [a, b], broadcastShape(a.shape, b.shape)),
    [a, (dy) => unbroadcast(da(dy, b), a.shape)],
    [b, (dy) => unbroadcast(db(dy, a), b.shape)],
  );
}

function unary(op: string, x: Value, dx: (dy: Value, y: Value) => Value): Value {
  const y = x.graph.node(op, [x], x.shape);
  return x.graph.record(y, [x, (dy) => dx(dy, y)]);
}

const same = (dy: Value): Value => dy;

/** a + b, broadcast. */
export const add = (a: Value, b: Operand): Value => elementwise('Add', a, b, same, same);

/** a − b, broadcast. */
export const subtract = (a: Value, b: Operand): Value => elementwise('Sub', a, b, same, negate);

/** a × b, broadcast. */
export const multiply = (a: Value, b: Operand): Value => elementwise('Mul', a, b, multiply, multiply);

/** −x. */
export const negate = (x: Value): Value => unary('Neg', x, negate);

/** eˣ. */
export const exp = (x: Value): Value => unary('Exp', x, multiply);

/** The natural logarithm. */
export const log = (x: Value): Value => unary('Log', x, (dy) => x.graph.node('Div', [dy, x], x.shape));

/** 1 / (1 + e⁻ˣ). ONNX Runtime's own Sigmoid is too coarse near 0 to take the logarithm of. */
export function sigmoid(x: Value): Value {
  const y = x.graph.node('Reciprocal', [add(exp(negate(x)), 1)], x.shape);
  return x.graph.record(y, [x, (dy) => multiply(dy, subtract(y, multiply(y, y)))]);
}

/** ONNX Runtime's own sigmoid, which is faster. */
export const logistic = (x: Value): Value => unary('Sigmoid', x, (dy, y) => multiply(dy, subtract(y, multiply(y, y))));

/** The hyperbolic tangent. */
export const tanh = (x: Value): Value => unary('Tanh', x, (dy, y) => subtract(dy, multiply(dy, multiply(y, y))));

/** max(x, 0). */
export const relu = (x: Value): Value => unary('Relu', x, (dy, y) => multiply(dy, x.graph.node('Sign', [y], y.shape)));

/** The tanh form of GELU (Hendrycks and Gimpel 2016), written as x · sigmoid(x · (a + b · x²)). */
export function gelu(x: Value): Value {
  const a = 2 * Math.sqrt(2 / Math.PI);
  const square = multiply(multiply(x, x), a * 0.044715);
  const gate = x.graph.node('Sigmoid', [multiply(x, add(square, a))], x.shape);
  const y = x.graph.node('Mul', [x, gate], x.shape);
  const slope = (): Value => add(gate, multiply(subtract(y, multiply(y, gate)), add(multiply(square, 3), a)));
  return x.graph.record(y, [x, (dy) => multiply(dy, slope())]);
}

/** 1 where two integer tensors agree and 0 elsewhere, broadcast. */
export function equals(a: Value, b: Value): Value {
  const agree = a.graph.node('Equal', [a, b], broadcastShape(a.shape, b.shape), { type: 'bool' });
  return cast(agree, 'float32');
}

/** Swaps the last two axes. */
export function swapLast(x: Value): Value {
  const rank = x.shape.length;
  return transpose(x, [...[...x.shape.keys()].slice(0, -2), rank - 1, rank - 2]);
}

/** [..., m, k] × [..., k, n] → [..., m, n], for operands with the same leading axes. */
export function matMul(a: Value, b: Value): Value {
  return a.graph.record(
    a.graph.node('MatMul', [a, b], [...a.shape.slice(0, -1), ...b.shape.slice(-1)]),
    [a, (dy) => matMul(dy, swapLast(b))],
    [b, (dy) => matMul(swapLast(a), dy)],
  );
}
