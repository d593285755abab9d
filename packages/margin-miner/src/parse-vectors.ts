import { VectorError } from './errors.js';
import type { Matrix } from './vectors.js';

/** The layout of a vector file. */
export interface VectorFileOptions {
  readonly dimensions: number;
  /** Default `float32`. */
  readonly type?: 'float32' | 'float16';
  /** Names the file in errors. */
  readonly file?: string;
}

/** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** Reads vectors as LASER writes them: little-endian rows with no header. */
export function parseVectors(bytes: Uint8Array, options: VectorFileOptions): Matrix {
  const { dimensions, type = 'float32', file = 'The vector file' } = options;
  const size = type === 'float32' ? 4 : 2;
  if (String.fromCharCode(...bytes.subarray(0, 6)) === '\x93NUMPY') {
    throw new VectorError(`${file} is a .npy file. Write it without a header, with NumPy's array.tofile().`);
  }
  if (!(bytes.length % (size * dimensions) === 0)) {
    throw new VectorError(
      `${file} has ${bytes.length} bytes, which do not make rows of ${dimensions} ${type} values. ` +
        'Check the dimensions and the type, or embed the text again.',
    );
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const data = new Float32Array(bytes.length / size);
  for (let i = 0; i < data.length; i++) {
    data[i] = size === 4 ? view.getFloat32(4 * i, true) : fromFloat16(view.getUint16(2 * i, true));
  }
  return { data, dimensions };
}
