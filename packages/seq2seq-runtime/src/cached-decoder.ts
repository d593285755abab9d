import type { DecoderState } from './greedy.js';
import type { Session, Tensors } from './onnx/session.js';
import { ARRAYS, selectRows } from './onnx/tensor.js';

/**
 * Drives an exported decoder. Its inputs are the encoder's outputs, under the same names, and a `past.*` for each
 * `present.*` that it gives. The first axis of all of them is the batch.
 */
export function startDecoder(decoder: Session, encoded: Tensors, batch: number): DecoderState {
  const state: Tensors = { ...encoded };
  for (const { name, type, shape } of decoder.inputs.filter(({ name }) => name.startsWith('past.'))) {
    const dims = shape.map((size, axis) => (axis === 0 ? batch : typeof size === 'number' ? size : 0));
    state[name] = { data: new ARRAYS[type as keyof typeof ARRAYS](0), dims };
  }
  return {
    async step(tokens, count) {
      const { top_ids, top_log_probabilities, ...present } = await decoder.run({
        ...state,
        input_ids: { data: Int32Array.from(tokens), dims: [tokens.length, 1] },
        top_k: { data: BigInt64Array.of(BigInt(count)), dims: [1] },
      });
      for (const [name, tensor] of Object.entries(present)) state[name.replace(/^present\./, 'past.')] = tensor;
      return tokens.map((_, row) =>
        Array.from({ length: count }, (_, rank) => ({
          id: Number(top_ids.data[row * count + rank]),
          logProbability: Number(top_log_probabilities.data[row * count + rank]),
        })),
      );
    },
    select(rows) {
      for (const [name, tensor] of Object.entries(state)) state[name] = selectRows(tensor, rows);
    },
  };
}
