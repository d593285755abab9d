import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import type { DeviceChoice } from './device.js';
import { type HostOptions, host } from './engine/host.js';
import { RuntimeError } from './errors.js';
import { findModelFile, type HubOptions, readModelJson, readOptionalJson, requireModelFile } from './hub.js';
import { type BatchOptions, mapByLength } from './length-batches.js';
import { createLifetime } from './lifetime.js';
import { integerFeeds } from './onnx/session.js';
import { padSequences, type Tensor } from './onnx/tensor.js';

/** Options of {@link loadEmbedder}. */
export interface EmbedderOptions extends HostOptions, HubOptions {
  /** How token states become one vector. Default: what the model's `1_Pooling/config.json` says, or else `mean`. */
  readonly pooling?: 'mean' | 'cls';
  /** Called with the index of each text that is longer than the model takes, and so is embedded from its start. */
  readonly onTruncate?: (index: number) => void;
}

/** Turns texts into vectors of length 1. */
export interface Embedder {
  (texts: readonly string[], options?: BatchOptions): Promise<Float32Array[]>;
  readonly device: DeviceChoice;
  /** The ratio margin above which mined pairs are likely to be true, for a model on which that was measured. */
  readonly threshold?: number;
  dispose(): Promise<void>;
}

// The best F1 on pairs from the PLABA training set; see docs/benchmarks.md.
const THRESHOLDS: readonly [model: RegExp, threshold: number][] = [[/\ball-MiniLM-L6-v2\b/i, 1.11]];

/** The normalised sum of the first `count` states of one row. states: [batch, length, hidden] or [batch, hidden]. */
function pool({ data, dims }: Tensor<Float32Array>, row: number, count: number): Float32Array {
  const hidden = dims[dims.length - 1];
  const length = dims.length === 3 ? dims[1] : 1;
  const sum = new Float32Array(hidden);
  for (let token = 0; token < Math.min(count, length); token++) {
    const offset = (row * length + token) * hidden;
    for (let i = 0; i < hidden; i++) sum[i] += data[offset + i];
  }
  const norm = Math.hypot(...sum) || 1;
  return sum.map((value) => value / norm);
}

/** Loads an ONNX text encoder from a folder or a hub id, such as `Xenova/all-MiniLM-L6-v2`. */
export async function loadEmbedder(source: string, options: EmbedderOptions = {}): Promise<Embedder> {
  const optional = <T>(file: string): Promise<Partial<T>> => readOptionalJson<T>(source, file, options);
  const tokenizerJson = await readModelJson(await requireModelFile(source, ['tokenizer.json'], options));
  const config = await optional<{ model_max_length: number }>('tokenizer_config.json');
  const { pooling_mode_cls_token } = await optional<{ pooling_mode_cls_token: boolean }>('1_Pooling/config.json');
  const pooling = options.pooling ?? (pooling_mode_cls_token ? 'cls' : 'mean');
  // A tokenizer with no limit states a huge one.
  const limit = config.model_max_length && config.model_max_length < 1e6 ? config.model_max_length : 512;
  const tokenizer = new HubTokenizer(tokenizerJson, config);
  const path = await requireModelFile(source, ['onnx/model.onnx', 'model.onnx'], options);
  await findModelFile(source, 'onnx/model.onnx_data', options); // The weights of a model over 2 GB.
  const session = await host('session', path, options);
  const lifetime = createLifetime(() => session.dispose());

  async function embedBatch(batch: number[][]): Promise<Float32Array[]> {
    const { ids, mask } = padSequences(batch, 0);
    const token_type_ids = { data: new Int32Array(ids.data.length), dims: ids.dims };
    const feeds = integerFeeds(session, { input_ids: ids, attention_mask: mask, token_type_ids });
    const outputs = await session.run(feeds);
    const states = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
    if (!states) {
      const found = Object.keys(outputs).join(', ');
      throw new RuntimeError(
        'KBA_BAD_MODEL',
        `${source} gives ${found}, not hidden states. Choose an embedding model.`,
      );
    }
    return batch.map(({ length }, row) => pool(states as Tensor<Float32Array>, row, pooling === 'cls' ? 1 : length));
  }

  function encode(text: string, index: number): number[] {
    const { ids } = tokenizer.encode(text);
    if (ids.length <= limit) return ids;
    options.onTruncate?.(index);
    return [...ids.slice(0, limit - 1), ids[ids.length - 1]];
  }

  const embed = (texts: readonly string[], batching: BatchOptions = {}): Promise<Float32Array[]> =>
    lifetime.run(batching.signal, (check) =>
      mapByLength(texts.map(encode), (batch) => embedBatch(batch).finally(check), batching),
    );
  const threshold = THRESHOLDS.find(([model]) => model.test(source))?.[1];
  return Object.assign(embed, { device: session.device, threshold, dispose: lifetime.dispose });
}
