import { VectorError } from '../errors.js';
import type { WorkOptions } from '../pace.js';
import { type Matrix, rowOf, rowsOf, writeUnit } from '../vectors.js';
import type { Embedder } from './embedder.js';

/** One of the embedders to join, with its share of the cosine. */
export interface WeightedEmbedder {
  readonly embed: Embedder;
  /** Default 1. */
  readonly weight?: number;
}

/** An embedder whose cosine is the weighted mean of others'. It puts their vectors side by side. */
export function joinEmbedders(
  parts: readonly WeightedEmbedder[],
  { threshold }: { threshold?: number } = {},
): Embedder {
  if (parts.length === 0 || parts.some(({ weight = 1 }) => !(weight > 0 && Number.isFinite(weight)))) {
    throw new RangeError('Give at least one embedder to join, each with a weight above 0.');
  }
  const total = parts.reduce((sum, { weight = 1 }) => sum + weight, 0);

  async function embed(texts: readonly string[], options: WorkOptions = {}): Promise<Matrix> {
    const results = [];
    for (const part of parts) results.push(rowsOf(await part.embed(texts, { signal: options.signal })));
    const sizes = results.map((rows) => rows.at(0)?.length ?? 1);
    const dimensions = sizes.reduce((a, b) => a + b);
    const joined = { data: new Float32Array(texts.length * dimensions), dimensions };
    let offset = 0;
    for (const [i, rows] of results.entries()) {
      const scale = Math.sqrt((parts[i].weight ?? 1) / total);
      for (let row = 0; row < texts.length; row++) {
        const piece = rowOf(joined, row).subarray(offset, offset + sizes[i]);
        writeUnit(rows.at(row), piece, (problem) => new VectorError(`A vector of embedder ${i + 1} ${problem}`));
        for (let j = 0; j < piece.length; j++) piece[j] *= scale;
      }
      offset += sizes[i];
    }
    return joined;
  }

  async function fit(texts: readonly string[], options?: WorkOptions): Promise<Embedder> {
    const fitted = [];
    for (const part of parts) fitted.push({ ...part, embed: (await part.embed.fit?.(texts, options)) ?? part.embed });
    return joinEmbedders(fitted, { threshold });
  }

  return Object.assign(embed, { fit, threshold });
}
