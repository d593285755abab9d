import type { Move, Ranking } from '../decoding/decoder.js';
import type { DeviceChoice, DeviceOptions } from '../device.js';
import { createSession, type Session } from '../onnx/session.js';
import { kbaLayout } from './kba-layout.js';
import type { Batch } from './layout.js';
import { optimumLayout } from './optimum-layout.js';
import { countTensor, RANKER, rankingOf } from './ranker.js';

/** Where a model's graphs are, as plain data. */
export interface EngineSpec {
  readonly layout: 'kba' | 'optimum';
  /** The paths of the encoder, the decoder, and the decoder for later steps if that is another. */
  readonly graphs: readonly string[];
  readonly pad: number;
  /** The least number of tokens that the decoder scores. */
  readonly vocabulary: number;
}

/** A model's sessions and the caches of its batches. Only plain data goes in and out, so it can live in a worker. */
export interface Engine {
  readonly device: DeviceChoice;
  /** Encodes a batch, and gives its handle. */
  start(inputs: readonly number[][]): Promise<number>;
  rank(batch: number, move: Move, count: number, excluded?: readonly (readonly number[])[]): Promise<Ranking>;
  logits(batch: number, move: Move): Promise<Float32Array>;
  end(batch: number): Promise<void>;
  dispose(): Promise<void>;
}

/** Opens a model's sessions. */
export async function openEngine(spec: EngineSpec, options: DeviceOptions): Promise<Engine> {
  const sessions: Session[] = [];
  const dispose = async (): Promise<void> => void (await Promise.all(sessions.splice(0).map((one) => one.dispose())));
  try {
    // Logits that are to be ranked are in the host's memory already.
    sessions.push(await createSession(RANKER, { threads: options.threads, device: 'cpu' }));
    for (const path of spec.graphs) sessions.push(await createSession(path, options));
    const [ranker, encoder, first, later = first] = sessions;
    const layout =
      spec.layout === 'kba' ? kbaLayout(encoder, first, spec) : optimumLayout(encoder, first, later, spec.pad);
    const batches = new Map<number, Batch>();
    const batchOf = (handle: number): Batch => batches.get(handle) as Batch;
    let handles = 0;
    return {
      device: encoder.device,
      async start(inputs) {
        const batch = await layout(inputs);
        batches.set(++handles, batch);
        return handles;
      },
      async rank(handle, move, count, excluded) {
        const batch = batchOf(handle);
        if (batch.rank && !excluded) return batch.rank(move, count);
        const logits = await batch.logits(move);
        const width = logits.dims[1];
        for (const [row, ids] of excluded?.entries() ?? []) {
          for (const id of ids) if (id < width) logits.data[row * width + id] = Number.NEGATIVE_INFINITY;
        }
        return rankingOf(await ranker.run({ logits, top_k: countTensor(Math.min(count, width)) }));
      },
      logits: async (handle, move) => (await batchOf(handle).logits(move)).data,
      end: async (handle) => void batches.delete(handle),
      dispose,
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}
