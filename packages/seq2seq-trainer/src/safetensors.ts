import { readFile } from 'node:fs/promises';
import { bytesOf, replaceFile } from '@kba/seq2seq-runtime/onnx';
import { TrainerError } from './errors.js';
import type { Weights } from './network.js';

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** The content of a safetensors file. */
export interface TensorFile {
  readonly tensors: Weights;
  readonly metadata: Readonly<Record<string, string>>;
}

/** Writes float32 tensors atomically: the header's length in 8 bytes, the JSON header, then the values. */
export async function writeSafetensors(path: string, { tensors, metadata }: TensorFile): Promise<void> {
  const header: Record<string, object> = { __metadata__: metadata };
  let end = 0;
  for (const [name, { data, dims }] of tensors) {
    header[name] = { dtype: 'F32', shape: dims, data_offsets: [end, end + data.byteLength] };
    end += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const head = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  head.writeBigUInt64LE(BigInt(head.length - 8));
  json.copy(head, 8);
  await replaceFile(path, [head, ...[...tensors.values()].map(({ data }) => bytesOf(data))]);
}

/** Reads a safetensors file of float32 tensors. */
export async function readSafetensors(path: string): Promise<TensorFile> {
  const bytes = await readFile(path);
  const damaged = new TrainerError(
    'KBA_BAD_CHECKPOINT',
    `${path} is cut short or damaged. Restore it, or delete it and train again.`,
  );
  let start: number;
  let header: Record<string, Entry>;
  try {
    start = 8 + Number(bytes.readBigUInt64LE());
    header = JSON.parse(bytes.toString('utf8', 8, start));
  } catch {
    throw damaged;
  }
  const { __metadata__: metadata = {}, ...entries } = header;
  const tensors = Object.entries(entries).map(([name, { dtype, shape, data_offsets }]) => {
    if (dtype !== 'F32')
      throw new TrainerError('KBA_BAD_CHECKPOINT', `${path} holds ${name} as ${dtype}. Save it as F32.`);
    const data = new Float32Array(shape.reduce((a, b) => a * b, 1));
    const stored = bytes.subarray(start + data_offsets[0], start + data_offsets[1]);
    if (stored.length !== data.byteLength) throw damaged;
    bytesOf(data).set(stored);
    return [name, { data, dims: shape }] as const;
  });
  return { tensors: new Map(tensors), metadata };
}
