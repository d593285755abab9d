import { once } from 'node:events';
import type { Content } from '@kba/corpus/node';

/** Writes a command's data to the file of `-o`, whole or not at all, or else to standard output. */
export async function writeOutput(path: string | undefined, content: Content): Promise<void> {
  const { inChunks, writeText } = await import('@kba/corpus/node');
  if (path !== undefined && path !== '-') return writeText(path, content);
  const isWhole = typeof content === 'string' || content instanceof Uint8Array;
  for await (const chunk of isWhole ? [content] : Symbol.asyncIterator in content ? content : inChunks(content)) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}
