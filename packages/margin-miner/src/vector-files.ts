import { VectorError } from './errors.js';
import { fromFloat16, toFloat16 } from './float16.js';
import type { Matrix } from './vectors.js';

/** How the values of a vector file are stored. */
export type VectorType = 'float32' | 'float16';

/** The layout of a vector file. A `.npy` file states its own. */
export interface VectorFileOptions {
  /** Needed for a raw file. */
  readonly dimensions?: number;
  /** Default `float32`. */
  readonly type?: VectorType;
  /** Names the file in errors. */
  readonly file?: string;
}

const MAGIC = '\x93NUMPY';

/** Where a file's values are, and how they are stored. */
export interface Layout {
  readonly offset: number;
  readonly dimensions: number;
  /** Bytes in a value. */
  readonly size: number;
  readonly littleEndian: boolean;
  readonly byColumn: boolean;
}

/** Reads the header of NumPy's format, versions 1 to 3. */
function npyLayout(bytes: Uint8Array, length: number, { dimensions: wanted, file }: VectorFileOptions): Layout {
  const [start, view] = [bytes[6] === 1 ? 10 : 12, new DataView(bytes.buffer, bytes.byteOffset, bytes.length)];
  const offset = bytes.length < start ? 0 : start + (start === 10 ? view.getUint16(8, true) : view.getUint32(8, true));
  const header = new TextDecoder().decode(bytes.subarray(start, Math.min(offset, 4096)));
  const [, order, size] = /'descr': *'([<>])f([248])'/.exec(header) ?? [];
  const [rows, dimensions] = (/'shape': *\((\d+)L?, *(\d+)L?,? *\)/.exec(header) ?? []).slice(1).map(Number);
  if (!size || !dimensions) {
    throw new VectorError(
      `${file} does not hold a two-dimensional array of floats. Save one with a row for each sentence.`,
    );
  }
  if (wanted !== undefined && wanted !== dimensions) {
    throw new VectorError(
      `${file} holds rows of ${dimensions} values, not ${wanted}. Leave the dimensions out for a .npy file.`,
    );
  }
  if (length - offset !== rows * dimensions * Number(size)) {
    throw new VectorError(
      `${file} is not as long as its ${rows} rows of ${dimensions} values need. Copy or embed it again.`,
    );
  }
  return {
    offset,
    dimensions,
    size: Number(size),
    littleEndian: order === '<',
    byColumn: /'fortran_order': *True/.test(header),
  };
}

function rawLayout(length: number, { dimensions, type = 'float32', file }: VectorFileOptions): Layout {
  const size = type === 'float32' ? 4 : 2;
  if (dimensions === undefined)
    throw new VectorError(`${file} has no header that gives the size of its vectors. Give the dimensions.`);
  if (!(length % (size * dimensions) === 0)) {
    throw new VectorError(
      `${file} has ${length} bytes, which do not make rows of ${dimensions} ${type} values. Check the dimensions and the type, or embed the text again.`,
    );
  }
  return { offset: 0, dimensions, size, littleEndian: true, byColumn: false };
}

/** Whether a file is in NumPy's format. */
export const isNpy = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 6)) === MAGIC;

/** The layout of a file of `length` bytes, from its first 4,096 or more. */
export function layoutOf(head: Uint8Array, length: number, options: VectorFileOptions): Layout {
  const named = { ...options, file: options.file ?? 'The vector file' };
  return isNpy(head) ? npyLayout(head, length, named) : rawLayout(length, named);
}

/** Reads a `.npy` file, or little-endian rows with no header as LASER writes them. The result may share the bytes. */
export function parseVectors(bytes: Uint8Array, options: VectorFileOptions = {}): Matrix {
  return decodeValues(bytes, layoutOf(bytes, bytes.length, options));
}

/** The rows that some bytes hold. The result may share them. */
export function decodeValues(bytes: Uint8Array, { offset, dimensions, size, littleEndian, byColumn }: Layout): Matrix {
  const [start, count] = [bytes.byteOffset + offset, (bytes.length - offset) / size];
  if (size === 4 && littleEndian && !byColumn && start % 4 === 0)
    return { data: new Float32Array(bytes.buffer, start, count), dimensions };
  const [view, data, rows] = [new DataView(bytes.buffer, start), new Float32Array(count), count / dimensions];
  for (let i = 0; i < count; i++) {
    const at = size * (byColumn ? (i % dimensions) * rows + Math.floor(i / dimensions) : i);
    if (size === 2) data[i] = fromFloat16(view.getUint16(at, littleEndian));
    else data[i] = size === 4 ? view.getFloat32(at, littleEndian) : view.getFloat64(at, littleEndian);
  }
  return { data, dimensions };
}

/** What a `.npy` file has before its values. */
export function npyHeader(rows: number, dimensions: number, type: VectorType): Uint8Array {
  const fields = `{'descr': '<f${type === 'float32' ? 4 : 2}', 'fortran_order': False, 'shape': (${rows}, ${dimensions}), }`;
  // The values start at a multiple of 64 bytes.
  return Uint8Array.from(`${MAGIC}\x01\x00${String.fromCharCode(118, 0)}${fields.padEnd(117)}\n`, (c) =>
    c.charCodeAt(0),
  );
}

/** The little-endian bytes of some values. */
export function encodeValues(values: ArrayLike<number>, type: VectorType): Uint8Array {
  const stored = type === 'float32' ? Float32Array.from(values) : Uint16Array.from(values, toFloat16);
  return new Uint8Array(stored.buffer);
}
