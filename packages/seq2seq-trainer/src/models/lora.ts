import { add, multiply } from '../graph/arithmetic.js';
import type { Value } from '../graph/graph.js';
import { affine } from '../graph/layers.js';
import type { Weights } from '../network.js';

/** A low-rank adapter (Hu et al. 2021). */
export interface LoraOptions {
  /** Default 8. The adapter's size grows with it. */
  readonly rank?: number;
  /** The update is scaled by `alpha / rank`. Default: twice the rank. */
  readonly alpha?: number;
  /** The dense layers to adapt, by the end of their names, as PEFT's `target_modules`. Default: all but the output. */
  readonly targets?: readonly string[];
}

/** Fills in the defaults and checks the ranges. */
export function resolveLora(options: LoraOptions, layers: readonly string[]): Required<LoraOptions> {
  const { rank = 8, alpha = 2 * rank, targets = layers } = options;
  if (!Number.isInteger(rank) || rank < 1)
    throw new RangeError(`rank is ${rank}, but it must be a whole number from 1.`);
  if (!(alpha > 0)) throw new RangeError(`alpha is ${alpha}, but it must be above 0.`);
  if (!targets.some((target) => layers.includes(target.replace(/.*\./, '')))) {
    throw new RangeError(`targets is [${targets.join(', ')}], but the model's layers are ${layers.join(', ')}.`);
  }
  return { rank, alpha, targets };
}

/** Adds the adapter's update to `y`, the result of the dense layer `name` on `x`, if that layer is a target. */
export function adapt(y: Value, x: Value, name: string, lora: Required<LoraOptions> | undefined): Value {
  if (!lora?.targets.some((target) => `.${name}`.endsWith(`.${target}`))) return y;
  const [width, size] = [x, y].map(({ shape }) => shape.at(-1) as number);
  // As PEFT starts them: A uniform within 1 / √width, and B at zero, so that the model is at first unchanged.
  const down = x.graph.parameter(`${name}.lora_A.weight`, [lora.rank, width], { deviation: (3 * width) ** -0.5 });
  const up = x.graph.parameter(`${name}.lora_B.weight`, [size, lora.rank], { constant: 0 });
  return add(y, affine(multiply(affine(x, down), lora.alpha / lora.rank), up));
}

function addScaled(row: Float32Array, factor: number, values: Float32Array): void {
  for (let i = 0; i < row.length; i++) row[i] += factor * values[i];
}

/** The base's weights with the adapter folded in: W + (alpha / rank) · B · A. `inPlace` overwrites the base's. */
export function mergeLora(base: Weights, adapter: Weights, lora: Required<LoraOptions>, inPlace: boolean): Weights {
  const merged = [...base].map(([name, weight]) => {
    const [down, up] = ['A', 'B'].map((part) => adapter.get(name.replace(/weight$/, `lora_${part}.weight`))?.data);
    if (!down || !up) return [name, weight] as const;
    const [data, [size, width]] = [inPlace ? weight.data : weight.data.slice(), weight.dims];
    for (let i = 0; i < size; i++) {
      const row = data.subarray(i * width, (i + 1) * width);
      for (let k = 0; k < lora.rank; k++) {
        addScaled(row, (up[i * lora.rank + k] * lora.alpha) / lora.rank, down.subarray(k * width, (k + 1) * width));
      }
    }
    return [name, { data, dims: weight.dims }] as const;
  });
  return new Map(merged);
}
