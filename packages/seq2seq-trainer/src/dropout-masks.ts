import type { Tensors, ValueInfo } from '@kba/seq2seq-runtime/onnx';
import { scramble } from './random.js';

/**
 * Fills the graph's dropout inputs with 0 and 1 / (1 − rate). The masks of a step are windows at random offsets into
 * one fresh draw of twice the largest mask, which costs a tenth of drawing each, and they are fed without a copy.
 */
export function dropoutMasks(
  masks: readonly ValueInfo[],
  sizes: Readonly<Record<string, number>>,
  rate: number,
  random: () => number,
): Tensors {
  const shapes = masks.map(({ shape }) => shape.map((dim) => (typeof dim === 'number' ? dim : sizes[dim])));
  const counts = shapes.map((dims) => dims.reduce((a, b) => a * b, 1));
  const largest = Math.max(0, ...counts);
  const pool = new Float32Array(2 * largest);
  const [key, threshold, kept] = [random() * 2 ** 32, rate * 2 ** 32, 1 / (1 - rate)];
  for (let i = 0; i < pool.length; i++) pool[i] = Number(scramble(Math.imul(i, 0x9e3779b9) ^ key) >= threshold) * kept;
  return Object.fromEntries(
    masks.map(({ name }, i) => {
      const start = Math.floor(random() * largest);
      return [name, { data: pool.subarray(start, start + counts[i]), dims: shapes[i] }];
    }),
  );
}
