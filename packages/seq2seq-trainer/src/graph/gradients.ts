import type { Tensors } from '@kba/seq2seq-runtime/onnx';
import type { Weights } from '../network.js';
import { add } from './arithmetic.js';
import type { Value } from './graph.js';
import { expand } from './shapes.js';

/** Extends a graph with reverse-mode differentiation. Gives the gradient of the sum of `loss` for each parameter. */
function gradients(loss: Value): Map<string, Value> {
  const { graph } = loss;
  const tape = [...graph.tape]; // The backward pass records too.
  const varies = new Set(graph.parameters.keys());
  for (const { result, operands } of tape) {
    if (operands.some(([operand]) => varies.has(operand))) varies.add(result);
  }
  const found = new Map([[loss, expand(graph.scalar(1), loss.shape)]]);
  for (const { result, operands } of tape.reverse()) {
    const gradient = found.get(result);
    if (!gradient) continue;
    for (const [operand, pullback] of operands) {
      if (!varies.has(operand)) continue;
      const earlier = found.get(operand);
      found.set(operand, earlier ? add(earlier, pullback(gradient)) : pullback(gradient));
    }
  }
  return new Map(
    [...graph.parameters].map(([value, { name }]) => {
      const gradient = found.get(value);
      if (!gradient) throw new Error(`The loss does not depend on the parameter ${name}.`);
      return [name, gradient];
    }),
  );
}

/** The gradients of a loss, as outputs of its graph. */
export const gradientOutputs = (loss: Value): Record<string, Value> =>
  Object.fromEntries([...gradients(loss)].map(([name, value]) => [`gradient.${name}`, value]));

/** The gradient of each weight, from a run of a graph with {@link gradientOutputs}. */
export const gradientsIn = (outputs: Tensors, weights: Weights): Weights =>
  new Map([...weights.keys()].map((name) => [name, outputs[`gradient.${name}`]])) as Weights;
