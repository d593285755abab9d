import { createHash } from 'node:crypto';
import { writeSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { embedInChunks } from '../embed/embed-in-chunks.js';
import type { Embedder } from '../embed/embedder.js';
import { VectorError } from '../errors.js';
import type { WorkOptions } from '../pace.js';
import { encodeValues, npyHeader, type VectorType } from '../vector-files.js';
import { rowsOf, writeUnit } from '../vectors.js';

/** Options of {@link embedToFile}. */
export interface EmbedFileOptions extends WorkOptions {
  /** It is used as it is, so fit it first if it needs that. */
  readonly embed: Embedder;
  /** Default `float32`. */
  readonly type?: VectorType;
  /** Tells this embedder from others when a job is resumed. Its vector for the first text is compared in any case. */
  readonly id?: string;
}

/** What {@link embedToFile} wrote. `resumed` rows were done by an earlier call. */
export interface EmbeddedFile {
  readonly rows: number;
  readonly dimensions: number;
  readonly resumed: number;
}

const FORMAT = { format: 'kba-embed-progress', version: 1 };

/** How many texts an earlier call got through, if it was the same job and its file is still there. */
async function progressOf(partial: string, job: string, probe: Float32Array, size: number): Promise<number> {
  try {
    const saved = JSON.parse(await readFile(`${partial}.json`, 'utf8'));
    const isSame =
      saved.version === FORMAT.version &&
      saved.job === job &&
      probe.every((value, i) => Math.abs(value - saved.probe[i]) < 1e-4);
    return isSame && (await stat(partial)).size === size ? saved.done : 0;
  } catch {
    return 0;
  }
}

/**
 * Writes a vector of length 1 for each text, and zeros for a blank one: as `.npy` if the path ends so, and otherwise
 * as LASER's raw rows. The file appears only when it is whole. A call that was killed or aborted resumes.
 */
export async function embedToFile(
  texts: readonly string[],
  path: string,
  options: EmbedFileOptions,
): Promise<EmbeddedFile> {
  const { embed, type = 'float32', id, signal, onProgress } = options;
  const sample = texts.find((text) => text.trim());
  if (sample === undefined) throw new VectorError('There is no text to embed. Give one sentence on each line.');
  const first = rowsOf(await embed([sample], { signal })).at(0);
  const probe = new Float32Array(first?.length ?? 0);
  writeUnit(first, probe, (problem) => new VectorError(`The first vector ${problem}`));
  const dimensions = probe.length;
  const header = /\.npy$/i.test(path) ? npyHeader(texts.length, dimensions, type) : new Uint8Array();
  const rowBytes = dimensions * (type === 'float32' ? 4 : 2);
  const [partial, size] = [`${path}.partial`, header.length + texts.length * rowBytes];
  const hash = createHash('sha256').update(JSON.stringify([id, type, dimensions]));
  for (const text of texts) hash.update(`${text.length} ${text}`);
  const job = hash.digest('hex');

  const resumed = await progressOf(partial, job, probe, size);
  await mkdir(dirname(path), { recursive: true });
  if (resumed === 0) await rm(`${partial}.json`, { force: true });
  const file = await open(partial, resumed > 0 ? 'r+' : 'w');
  const writeAt = (bytes: Uint8Array, position: number): void => {
    // A full disk may take only part of the bytes, and refuses the rest.
    for (let at = 0; at < bytes.length; ) at += writeSync(file.fd, bytes, at, bytes.length - at, position + at);
  };
  try {
    await file.truncate(size);
    writeAt(header, 0);
    let done = resumed;
    const unit = new Float32Array(dimensions);
    for await (const { indices, vectors } of embedInChunks(texts, embed, { skip: resumed, signal, onProgress })) {
      for (const [i, index] of indices.entries()) {
        const hasDirection =
          texts[index].trim() &&
          writeUnit(
            vectors.at(i),
            unit,
            (problem) => new VectorError(`The vector of sentence ${index + 1} ${problem}`),
          );
        if (hasDirection) writeAt(encodeValues(unit, type), header.length + index * rowBytes);
      }
      done += indices.length;
      await file.sync();
      await writeFile(`${partial}.next`, JSON.stringify({ ...FORMAT, job, done, probe: [...probe] }));
      await rename(`${partial}.next`, `${partial}.json`);
    }
  } finally {
    await file.close();
  }
  await rename(partial, path);
  await rm(`${partial}.json`, { force: true });
  return { rows: texts.length, dimensions, resumed };
}
