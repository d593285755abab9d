import { add } from './arithmetic.js';
import type { Value } from './graph.js';
import { expand } from './shapes.js';

/** Extends a graph with reverse-mode differentiation. Gives the gradient of the sum of `loss` for each parameter. */
export function gradients(loss: Value): Map<string, Value> {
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
