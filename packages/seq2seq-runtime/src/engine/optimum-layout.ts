import { RuntimeError } from '../errors.js';
import { fromFloat16 } from '../onnx/float16.js';
import { integerFeeds, type Session, type Tensors } from '../onnx/session.js';
import { padSequences, type Tensor } from '../onnx/tensor.js';
import type { Layout } from './layout.js';
import { createRowPicker, emptyCache, fixedRows } from './row-cache.js';

const PAST = 'past_key_values.';
const presentOf = (past: string): string => past.replace(PAST, 'present.');

/** [rows, positions, vocabulary] → the last position's [rows, vocabulary], in float32. */
function lastLogits({ data, dims: [rows, positions, width] }: Tensor): Tensor<Float32Array> {
  const all = data instanceof Uint16Array ? fromFloat16(data) : (data as Float32Array);
  if (positions === 1) return { data: all, dims: [rows, width] };
  const last = new Float32Array(rows * width);
  for (let row = 1; row <= rows; row++) {
    last.set(all.subarray((row * positions - 1) * width, row * positions * width), (row - 1) * width);
  }
  return { data: last, dims: [rows, width] };
}

/**
 * Optimum's exports. `first` takes the first token and `later` the others; for a merged decoder they are one session.
 * The first step also gives the keys and values over the source, which then never change. A decoder with no cache is
 * fed all the tokens so far.
 */
export function optimumLayout(encoder: Session, first: Session, later: Session, pad: number): Layout {
  if (!first.outputs.some(({ name }) => name === 'logits')) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      'The decoder gives no logits. Export it with --task text2text-generation-with-past.',
    );
  }
  const pastInputs = later.inputs.filter(({ name }) => name.startsWith(PAST));
  const [overSource, overOutput] = ['.encoder.', '.decoder.'].map((part) =>
    pastInputs.map(({ name }) => name).filter((name) => name.includes(part)),
  );
  const cacheFrom = (outputs: Tensors, names: readonly string[]): Tensors =>
    Object.fromEntries(names.map((name) => [name, outputs[presentOf(name)]]));

  return async (inputs) => {
    const { ids, mask } = padSequences(inputs, pad);
    const encoded = await encoder.run(integerFeeds(encoder, { input_ids: ids, attention_mask: mask }));
    const encodedFor = fixedRows({
      encoder_hidden_states: encoded.last_hidden_state ?? encoded[encoder.outputs[0].name],
      ...integerFeeds(first, { encoder_attention_mask: mask }),
    });
    const pick = createRowPicker();
    // For each row: its input, the row of the first step that it comes from, and its tokens.
    let rows = inputs.map((_, input) => ({ input, origin: 0, tokens: [] as number[] }));
    let past: Tensors = {};
    let sourceCacheFor: ReturnType<typeof fixedRows> | undefined;

    return {
      async logits({ parents, tokens }) {
        rows = parents.map((parent, row) => ({
          input: rows[parent].input,
          origin: sourceCacheFor ? rows[parent].origin : row,
          tokens: [...rows[parent].tokens, tokens[row]],
        }));
        const session = sourceCacheFor ? later : first;
        const fed = pastInputs.length > 0 ? tokens : rows.flatMap((row) => row.tokens);
        const feeds = {
          ...encodedFor(rows.map(({ input }) => input)),
          ...(sourceCacheFor?.(rows.map(({ origin }) => origin)) ?? emptyCache(pastInputs, rows.length)),
          ...pick(past, parents),
          ...integerFeeds(session, {
            input_ids: { data: fed, dims: [rows.length, fed.length / rows.length] },
            cache_position: { data: [rows[0].tokens.length - 1], dims: [1] },
          }),
          use_cache_branch: { data: Uint8Array.of(sourceCacheFor ? 1 : 0), dims: [1] },
        };
        const cached = sourceCacheFor ? overOutput : [...overOutput, ...overSource];
        const outputs = await session.run(feeds, ['logits', ...cached.map(presentOf)]);
        past = cacheFrom(outputs, overOutput);
        sourceCacheFor ??= fixedRows(cacheFrom(outputs, overSource));
        return lastLogits(outputs.logits);
      },
    };
  };
}
