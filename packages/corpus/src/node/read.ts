import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { decodeText } from '../decode-text.js';
import { explainFor } from './file-error.js';

/** What errors call a path. */
export const nameOf = (path: string): string => (path === '-' ? 'Standard input' : path);

/** Whether some bytes start a gzip file. */
export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Options of the functions that read text. */
export interface ReadOptions {
  /** For an encoding that cannot be detected. */
  readonly decode?: (bytes: Uint8Array, file: string) => string;
}

/** The bytes of a file, or of standard input for `-`. */
export function readBytes(path: string): Promise<Uint8Array> {
  return (path === '-' ? buffer(process.stdin) : readFile(path)).catch(explainFor(nameOf(path)));
}

/** The text of a file, or of standard input for `-`, with the bytes that it was decoded from. It may be gzipped. */
export async function readDocument(
  path: string,
  { decode = decodeText }: ReadOptions = {},
): Promise<{ text: string; bytes: Uint8Array }> {
  const stored = await readBytes(path);
  const bytes = isGzip(stored) ? await promisify(gunzip)(stored).catch(explainFor(nameOf(path))) : stored;
  return { text: decode(bytes, nameOf(path)), bytes };
}

/** The text of a file, or of standard input for `-`, in any usual encoding and gzipped or not. */
export async function readText(path: string, options?: ReadOptions): Promise<string> {
  return (await readDocument(path, options)).text;
}
