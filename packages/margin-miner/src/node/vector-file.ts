import { open } from 'node:fs/promises';
import { VectorError } from '../errors.js';
import { decodeValues, layoutOf, type VectorFileOptions } from '../vector-files.js';
import { rowOf } from '../vectors.js';

const PIECE = 1 << 23;

/** Gives the rows of a vector file of any size in order. Each is overwritten some time after the next is asked for. */
export async function* streamVectors(path: string, options: VectorFileOptions): AsyncGenerator<Float32Array> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new VectorError(`${path} is not a regular file. Save the vectors to one.`);
    const { buffer, bytesRead } = await file.read(new Uint8Array(4096), 0, 4096, 0);
    const layout = layoutOf(buffer.subarray(0, bytesRead), stats.size, { ...options, file: path });
    const { offset, dimensions, size, byColumn } = layout;
    const [rows, step] = [(stats.size - offset) / size / dimensions, Math.ceil(PIECE / size / dimensions)];
    const piece = new Uint8Array(Math.min(rows, step) * size * dimensions);
    for (let first = 0; first < rows; first += step) {
      const [count, runs] = [Math.min(step, rows - first), byColumn ? dimensions : 1];
      const perRow = (size * dimensions) / runs;
      for (let run = 0; run < runs; run++) {
        const read = await file.read(
          piece,
          run * count * perRow,
          count * perRow,
          offset + (run * rows + first) * perRow,
        );
        if (read.bytesRead < count * perRow) throw new VectorError(`${path} changed while it was read. Try again.`);
      }
      const matrix = decodeValues(piece.subarray(0, count * size * dimensions), { ...layout, offset: 0 });
      for (let row = 0; row < count; row++) yield rowOf(matrix, row);
    }
  } finally {
    await file.close();
  }
}
