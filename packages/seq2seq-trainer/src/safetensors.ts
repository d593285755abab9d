import { open } from 'node:fs/promises';
import { bytesOf, fromFloat16, replaceFile } from '@kba/seq2seq-runtime/onnx';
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

const fromBfloat16 = (halves: Uint16Array): Float32Array =>
  new Float32Array(new Uint32Array(halves).map((half) => half << 16).buffer);

const WIDEN: Readonly<Record<string, (halves: Uint16Array) => Float32Array>> = { F16: fromFloat16, BF16: fromBfloat16 };

/** Reads a safetensors file a tensor at a time, as float32. Those that are not wanted are skipped. */
export async function readSafetensors(
  path: string,
  isWanted: (name: string) => boolean = () => true,
): Promise<TensorFile> {
  const damaged = new TrainerError(
    'KBA_BAD_CHECKPOINT',
    `${path} is cut short or damaged. Restore it, or delete it to have it made again.`,
  );
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (stats.isDirectory())
      throw new TrainerError('KBA_BAD_CHECKPOINT', `${path} is a folder. Name the .safetensors file in it.`);
    const { size } = stats;
    const read = async (position: number, length: number): Promise<Buffer> => {
      if (!(position >= 0 && length >= 0 && position + length <= size)) throw damaged;
      const bytes = Buffer.allocUnsafeSlow(length);
      for (let done = 0; done < length; ) {
        const { bytesRead } = await file.read(bytes, done, Math.min(length - done, 1 << 30), position + done);
        if (bytesRead === 0) throw damaged;
        done += bytesRead;
      }
      return bytes;
    };
    const json = await read(8, Number((await read(0, 8)).readBigUInt64LE()));
    let header: Record<string, Entry>;
    try {
      header = JSON.parse(json.toString());
    } catch {
      throw damaged;
    }
    const { __metadata__: metadata = {}, ...entries } = header;
    const tensors = new Map();
    for (const [name, { dtype, shape, data_offsets }] of Object.entries(entries)) {
      if (!isWanted(name)) continue;
      if (dtype !== 'F32' && !Object.hasOwn(WIDEN, dtype))
        throw new TrainerError('KBA_BAD_CHECKPOINT', `${path} holds ${name} as ${dtype}. Save it as F32, F16 or BF16.`);
      const length = shape.reduce((a, b) => a * b, dtype === 'F32' ? 4 : 2);
      if (data_offsets[1] - data_offsets[0] !== length) throw damaged;
      const { buffer } = await read(8 + json.length + data_offsets[0], length);
      tensors.set(name, { data: WIDEN[dtype]?.(new Uint16Array(buffer)) ?? new Float32Array(buffer), dims: shape });
    }
    return { tensors, metadata };
  } finally {
    await file.close();
  }
}

/** Reads one of our safetensors files, and refuses another format or a later version. */
export async function readVersioned(path: string, expected: { format: string; version: string }): Promise<TensorFile> {
  const file = await readSafetensors(path);
  const { format, version } = file.metadata;
  if (format === expected.format && Number(version) <= Number(expected.version)) return file;
  const problem =
    format === expected.format
      ? `has format version ${version}, and this release reads up to ${expected.version}. Upgrade kba`
      : `is not a ${expected.format} file. Check the path`;
  throw new TrainerError('KBA_BAD_CHECKPOINT', `${path} ${problem}.`);
}
