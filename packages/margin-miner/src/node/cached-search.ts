import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { NeighbourLists, NeighbourSearch, Neighbours } from '../neighbours.js';
import { forEachPaced } from '../pace.js';
import { type Matrix, rowCount } from '../vectors.js';

// The format's name and version are part of each file's name, so a file of another version is simply not found.
const FORMAT = 'kba-neighbours-1';
const PIECE = 16_384;

async function digestOf(matrices: readonly Matrix[], k: number, id = '', signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256').update(
    JSON.stringify([k, matrices.map((matrix) => [rowCount(matrix), matrix.dimensions])]) + id,
  );
  for (const { data } of matrices) {
    await forEachPaced(Math.ceil(data.length / PIECE), { signal }, (i) =>
      hash.update(data.subarray(i * PIECE, (i + 1) * PIECE)),
    );
  }
  return hash.digest('hex');
}

/** Reads the indices and cosines of the forward lists, then those of the backward ones. */
function decode(bytes: Uint8Array, sources: number, targets: number, k: number): Neighbours | undefined {
  const [ahead, back] = [Math.min(k, targets), Math.min(k, sources)];
  if (bytes.length !== 8 * (sources * ahead + targets * back)) return undefined;
  const { buffer } = Uint8Array.from(bytes);
  const listsAt = (offset: number, rows: number, length: number): NeighbourLists => ({
    k: length,
    indices: new Int32Array(buffer, offset, rows * length),
    cosines: new Float32Array(buffer, offset + 4 * rows * length, rows * length),
  });
  return { forward: listsAt(0, sources, ahead), backward: listsAt(8 * sources * ahead, targets, back) };
}

/**
 * A search that keeps its results in a folder, and does not run again for the same vectors and `k`. Give a search that
 * is not exact an `id`, which keeps its results apart from others in the folder.
 */
export function cachedSearch(search: NeighbourSearch, folder: string, { id }: { id?: string } = {}): NeighbourSearch {
  return async (source, target, options) => {
    const path = join(folder, `${await digestOf([source, target], options.k, id, options.signal)}.${FORMAT}`);
    const stored = await readFile(path).catch(() => undefined);
    const known = stored && decode(stored, rowCount(source), rowCount(target), options.k);
    if (known) return known;
    await mkdir(folder, { recursive: true }); // A folder that cannot be made should fail before the work does.
    const { forward, backward } = await search(source, target, options);
    const partial = `${path}.${randomUUID()}.partial`;
    try {
      await writeFile(partial, [forward.indices, forward.cosines, backward.indices, backward.cosines], { flush: true });
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
    return { forward, backward };
  };
}
