import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeText, encodingOf } from '../decode-text.js';
import { CorpusError } from '../errors.js';
import { explainFor } from './file-error.js';
import { isGzip, nameOf } from './read.js';

const PIECE = 1 << 18;

/** The first few bytes of a stream, and then all of it. */
async function peek(stream: AsyncIterable<Buffer>): Promise<[head: Buffer, all: AsyncIterable<Buffer>]> {
  const iterator = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < 5) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* all(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, all()];
}

/** Decodes whole lines at a time, so that no character is cut and each piece can be judged as a file would be. */
async function* decodeLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<string> {
  let [waiting, lines] = [[] as Buffer[], 0];
  const decode = (): string => {
    const bytes = Buffer.concat(waiting);
    try {
      return decodeText(bytes, file);
    } catch (error) {
      throw error instanceof CorpusError && error.line
        ? new CorpusError({ file, line: lines + error.line }, error.problem)
        : error;
    } finally {
      for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
    }
  };
  for await (const chunk of chunks) {
    // A line with no end in sight is cut after any ASCII character, so that its reader can refuse it.
    const isEndless = waiting.reduce((total, { length }) => total + length, 0) > 4 * PIECE;
    const cut =
      chunk.lastIndexOf(10) + 1 ||
      chunk.lastIndexOf(13) + 1 ||
      (isEndless ? chunk.findLastIndex((byte) => byte < 0x80) + 1 : 0);
    if (cut > 0) {
      waiting.push(chunk.subarray(0, cut));
      yield decode();
      waiting = [];
    }
    waiting.push(chunk.subarray(cut));
  }
  yield decode();
}

/** The bytes of a file or of standard input, unzipped, with the first few apart. */
export async function openBytes(path: string): Promise<[head: Buffer, all: AsyncIterable<Buffer>]> {
  const [head, all] = await peek(path === '-' ? process.stdin : createReadStream(path, { highWaterMark: PIECE }));
  // An error of either stream comes out of the second.
  return isGzip(head) ? peek(pipeline(Readable.from(all), createGunzip({ chunkSize: PIECE }), () => {})) : [head, all];
}

/** Decodes what `openBytes` gives. */
export async function* decodeStream(head: Buffer, chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encodingOf(head), { fatal: true });
  if (decoder.encoding === 'utf-8') return yield* decodeLines(chunks, file);
  const decode = (chunk?: Buffer): string => {
    try {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      if (!text.includes('\0')) return text;
    } catch {}
    throw new CorpusError({ file }, 'this is not valid UTF-16 text, or it is cut short. Save the file as UTF-8.');
  };
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}

/** As `readText`, but in pieces, for a file of any size. */
export async function* streamText(path: string): AsyncGenerator<string> {
  try {
    yield* decodeStream(...(await openBytes(path)), nameOf(path));
  } catch (cause) {
    explainFor(nameOf(path))(cause);
  }
}
