import { randomUUID } from 'node:crypto';
import { access, chmod, constants, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { explainFor } from './file-error.js';
import { removeOnExit } from './remove-on-exit.js';

const CHUNK = 1 << 16;

/** Joins small pieces of text into ones that are worth a write. */
export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** A text, its bytes, or its pieces as they come. Pieces that come asynchronously are each written at once. */
export type Content = string | Uint8Array | Iterable<string> | AsyncIterable<string>;

async function replace(path: string, content: Content): Promise<void> {
  const earlier = await stat(path).catch(() => undefined);
  // A pipe or a device such as /dev/null must be written to, not replaced.
  if (earlier && !earlier.isFile()) return writeFile(path, content);
  const target = earlier ? await realpath(path) : path;
  const partial = `${target}.${randomUUID()}.partial`;
  await mkdir(dirname(target), { recursive: true });
  const forget = removeOnExit(partial);
  try {
    // A note that only its owner could read stays that way.
    await writeFile(partial, content, { flush: true, mode: earlier?.mode });
    if (earlier) await chmod(partial, earlier.mode);
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true }).finally(forget);
  }
}

/** Writes a file whole or not at all. A failure or an interrupt leaves an earlier file as it is. */
export function writeText(path: string, content: Content): Promise<void> {
  const isReady = typeof content === 'string' || content instanceof Uint8Array || Symbol.asyncIterator in content;
  return replace(path, isReady ? content : inChunks(content)).catch(explainFor(path));
}

/** Fails as `writeText` would on a path that cannot be written, so that a long job can fail first. `-` always passes. */
export async function checkWritable(path: string): Promise<void> {
  if (path === '-') return;
  const earlier = await stat(path).catch(() => undefined);
  if (earlier?.isDirectory()) explainFor(path)({ code: 'EISDIR' });
  if (earlier && !earlier.isFile()) return;
  await mkdir(dirname(path), { recursive: true })
    .then(() => access(dirname(path), constants.W_OK))
    .catch(explainFor(path));
}
