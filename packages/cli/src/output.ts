import { once } from 'node:events';

/** Writes a command's data to the file of `-o`, whole or not at all, or else to standard output. */
export async function writeOutput(
  path: string | undefined,
  content: string | Uint8Array | Iterable<string>,
): Promise<void> {
  const { inChunks, writeText } = await import('@kba/corpus/node');
  if (path !== undefined && path !== '-') return writeText(path, content);
  for (const chunk of typeof content === 'string' || content instanceof Uint8Array ? [content] : inChunks(content)) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}
