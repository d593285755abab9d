import { VectorError } from '../errors.js';
import { pace, type WorkOptions } from '../pace.js';
import { sortPaced } from '../sort-paced.js';
import { type Rows, rowsOf } from '../vectors.js';
import type { Embedder } from './embedder.js';

/** Texts in one call of an embedder. It bounds what is held twice in memory, and what a killed job loses. */
const CHUNK = 2048;

/** Embeds texts a chunk at a time, and gives each chunk's indices with its vectors. `skip` texts are done already. */
export async function* embedInChunks(
  texts: readonly string[],
  embed: Embedder,
  { skip = 0, signal, onProgress }: WorkOptions & { skip?: number },
): AsyncGenerator<{ indices: number[]; vectors: Rows }> {
  // Longest first, so that a model's batches waste little on padding.
  const order = await sortPaced([...texts.keys()], (a, b) => texts[b].length - texts[a].length, { signal });
  const advance = pace(texts.length, { signal, onProgress });
  for (let start = skip; start < order.length; start += CHUNK) {
    const indices = order.slice(start, start + CHUNK);
    const within: WorkOptions = {
      signal,
      onProgress: ({ done }) => onProgress?.({ done: start + done, total: texts.length }),
    };
    const vectors = rowsOf(
      await embed(
        indices.map((index) => texts[index]),
        within,
      ),
    );
    if (vectors.length !== indices.length) {
      throw new VectorError(
        `The embedder gave ${vectors.length} vectors for ${indices.length} sentences. Give one for each.`,
      );
    }
    yield { indices, vectors };
    await advance(start + indices.length);
  }
}
