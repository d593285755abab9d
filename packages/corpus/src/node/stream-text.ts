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
  while (head.length < 4) {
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
    const cut = chunk.lastIndexOf(10) + 1 || chunk.lastIndexOf(13) + 1;
    if (cut > 0) {
      waiting.push(chunk.subarray(0, cut));
      yield decode();
      waiting = [];
    }
    waiting.push(chunk.subarray(cut));
  }
  yield decode();
}

/** As `readText`, but in pieces, for a file of any size. */
export async function* streamText(path: string): AsyncGenerator<string> {
  try {
    const [stored, raw] = await peek(path === '-' ? process.stdin : createReadStream(path, { highWaterMark: PIECE }));
    // An error of either stream comes out of the second.
    const [head, chunks] = isGzip(stored)
      ? await peek(pipeline(Readable.from(raw), createGunzip({ chunkSize: PIECE }), () => {}))
      : [stored, raw];
    const decoder = new TextDecoder(encodingOf(head));
    if (decoder.encoding === 'utf-8') yield* decodeLines(chunks, nameOf(path));
    else for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  } catch (cause) {
    explainFor(nameOf(path))(cause);
  }
}
