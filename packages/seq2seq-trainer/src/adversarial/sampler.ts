import type { DeviceChoice, DeviceOptions } from '@kba/seq2seq-runtime';
import { createSession, kbaLayout, type Session, type Tensors } from '@kba/seq2seq-runtime/onnx';
import type { TokenExample } from '../examples.js';
import type { Precision } from '../graph/graph.js';
import { inferenceGraphs } from '../inference-graphs.js';
import type { Network } from '../network.js';
import type { SourceEmbedder } from '../source-embedder.js';

/** Decodes with a network that is being trained. Every call reads its weights as they are then. */
export interface Sampler {
  readonly device: DeviceChoice;
  /**
   * Each example `count` times in turn, with the model's output as its target. Tokens are drawn from the model's whole
   * distribution, as REINFORCE needs. Without `random`, the likeliest are taken.
   */
  write<Item extends TokenExample>(batch: readonly Item[], random?: () => number, count?: number): Promise<Item[]>;
  dispose(): Promise<void>;
}

/** Tokens above this log probability are tried first, which nearly always spares the exponentials of the rest. */
const LIKELY = -6;

/** The token at which the running sum of probabilities passes `uniform`. */
export function drawToken(logProbabilities: Float32Array, uniform: number): number {
  let [left, last] = [uniform, 0];
  for (const isLikely of [true, false]) {
    for (let id = 0; id < logProbabilities.length; id++) {
      if (logProbabilities[id] > LIKELY !== isLikely) continue;
      left -= Math.exp(logProbabilities[id]);
      if (left < 0) return id;
      if (isLikely) last = id;
    }
  }
  return last; // Rounding left the sum a little under 1.
}

/** Compiles a network's encoder and cached decoder, with the weights that training changes as inputs. */
export async function createSampler(
  { architecture, tokenizer, weights, base }: Network,
  options: DeviceOptions & { precision?: Precision },
  embedder: SourceEmbedder,
): Promise<Sampler> {
  const { pad, start, end } = tokenizer.special;
  const { precision } = options;
  const graphs = inferenceGraphs(architecture, { frozen: base?.weights, precision, feedsEmbeddings: true });
  const [encoder, decoder] = [await createSession(graphs[0], options), await createSession(graphs[1], options)];
  const fed = (session: Session, more: Tensors): Session => ({
    ...session,
    run: (feeds, outputs) => session.run({ ...more, ...feeds }, outputs),
  });

  async function write<Item extends TokenExample>(
    batch: readonly Item[],
    random?: () => number,
    count = 1,
  ): Promise<Item[]> {
    const [sources, trained] = [batch.map(({ source }) => source), Object.fromEntries(weights)];
    const encoding = fed(encoder, { ...trained, ...(await embedder.feedsFor(sources)) });
    const layout = kbaLayout(encoding, fed(decoder, trained), { pad, vocabulary: tokenizer.size });
    const decoding = await layout(sources.map((source) => [...source]));
    const paths = batch.flatMap((item, row) =>
      Array.from({ length: count }, () => ({ item, row, ids: [] as number[] })),
    );
    // A path that runs away would hold up its whole batch.
    const limitOf = ({ source }: Item): number => Math.min(architecture.config.maxLength + 1, 2 * source.length + 8);

    async function nextTokens(open: typeof paths): Promise<ArrayLike<number>> {
      const move = { parents: open.map(({ row }) => row), tokens: open.map(({ ids }) => ids.at(-1) ?? start) };
      if (!random) return (await decoding.rank(move, 1)).ids;
      const { data, dims } = await decoding.logits(move);
      return open.map((_, row) => drawToken(data.subarray(row * dims[1], (row + 1) * dims[1]), random()));
    }

    for (let open = paths; open.length > 0; ) {
      const tokens = await nextTokens(open);
      for (const [row, path] of open.entries()) {
        path.ids.push(tokens[row]);
        path.row = row;
      }
      open = open.filter(({ item, ids }) => ids.at(-1) !== end && ids.length < limitOf(item));
    }
    return paths.map(({ item, ids }) => ({ ...item, target: Int32Array.from(ids) }));
  }

  return {
    device: encoder.device,
    write,
    async dispose() {
      await encoder.dispose();
      await decoder.dispose();
    },
  };
}
