/** Keeps BERT's vectors for the sentences that training has seen. Runs that share one compute each sentence once. */
export interface EmbeddingCache {
  get(key: string): Float32Array | undefined;
  set(key: string, vectors: Float32Array): void;
}

/**
 * A cache that takes sentences until it holds `mebibytes`, 4,096 by default, which is 1.4 million tokens of BERT-base.
 * Later ones are computed each time. Since an epoch visits every sentence once, replacing any would gain nothing.
 */
export function createEmbeddingCache({ mebibytes = 4096 }: { mebibytes?: number } = {}): EmbeddingCache {
  const kept = new Map<string, Float32Array>();
  let room = mebibytes * 2 ** 20;
  return {
    get: (key) => kept.get(key),
    set(key, vectors) {
      if (vectors.byteLength > room) return;
      room -= vectors.byteLength;
      kept.set(key, vectors);
    },
  };
}
