import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Writes a model file whole or not at all: a failure or a kill leaves any earlier file as it was. */
export async function replaceFile(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const partial = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.partial`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(partial, content, { flush: true })
    .then(() => rename(partial, path))
    .finally(() => rm(partial, { force: true }));
}
