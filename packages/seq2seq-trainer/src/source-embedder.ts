import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { createSession, padSequences, type Session, type Tensors } from '@kba/seq2seq-runtime/onnx';
import { createEmbeddingCache, type EmbeddingCache } from './embedding-cache.js';
import { Graph } from './graph/graph.js';
import { sourceInputs } from './loss-graph.js';
import type { Network } from './network.js';

/** Options of anything that feeds a network its BERT's vectors. */
export interface EmbeddingOptions extends DeviceOptions {
  /** Default: a new one from `createEmbeddingCache`. */
  readonly embeddingCache?: EmbeddingCache;
}

/** Runs the frozen part of a network. */
export interface SourceEmbedder {
  /** The input `sourceEmbeddings` for a batch, or nothing if the network has no BERT. */
  feedsFor(sources: readonly Int32Array[]): Promise<Tensors>;
  dispose(): Promise<void>;
}

/** Gives BERT's vectors from the cache, and computes those that it lacks. */
export function createSourceEmbedder(
  { architecture: { embedder }, bert }: Network,
  { embeddingCache: cache = createEmbeddingCache(), ...device }: EmbeddingOptions,
): SourceEmbedder {
  if (!embedder || !bert) return { feedsFor: async () => ({}), dispose: async () => {} };
  const { width } = embedder;
  const graph = new Graph({ frozen: bert.weights });
  const spec = graph.build({ vectors: embedder.embed(...sourceInputs(graph)) });
  let session: Session | undefined;
  // BERT does not see the style token.
  const keyOf = (source: Int32Array): string => `${bert.digest.slice(0, 16)} ${source.subarray(1)}`;

  /** Sentences of one length need no padding, so a vector does not depend on which others the cache lacked. */
  async function compute(sources: readonly Int32Array[]): Promise<Float32Array[]> {
    session ??= await createSession(spec, device);
    const { ids, mask } = padSequences(sources, 0);
    const { data } = (await session.run({ sourceIds: ids, sourceMask: mask })).vectors;
    const size = sources[0].length * width;
    return sources.map((_, row) => data.slice(row * size, (row + 1) * size) as Float32Array);
  }

  return {
    async feedsFor(sources) {
      const keys = sources.map(keyOf);
      const found = new Map(keys.map((key) => [key, cache.get(key)]));
      const lacking = sources.filter((_, row) => !found.get(keys[row]) && keys.indexOf(keys[row]) === row);
      for (const length of new Set(lacking.map((source) => source.length))) {
        const group = lacking.filter((source) => source.length === length);
        for (const [row, vectors] of (await compute(group)).entries()) {
          found.set(keyOf(group[row]), vectors);
          cache.set(keyOf(group[row]), vectors);
        }
      }
      const longest = Math.max(...sources.map(({ length }) => length));
      const data = new Float32Array(sources.length * longest * width);
      for (const [row, key] of keys.entries()) data.set(found.get(key) as Float32Array, row * longest * width);
      return { sourceEmbeddings: { data, dims: [sources.length, longest, width] } };
    },
    dispose: async () => session?.dispose(),
  };
}
