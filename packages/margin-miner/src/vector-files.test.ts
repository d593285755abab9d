import { expect, test } from 'vitest';
import { fromFloat16, toFloat16 } from './float16.js';
import { parseVectors } from './index.js';

const bytes = (array) => new Uint8Array(array.buffer);

function npy(descr, shape, values, { fortran = 'False', version = 1 } = {}) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': ${shape}, }\n`;
  const length = version === 1 ? Uint16Array.of(header.length) : Uint32Array.of(header.length);
  return Buffer.concat([
    Buffer.from(`\x93NUMPY${String.fromCharCode(version, 0)}`, 'latin1'),
    bytes(length),
    Buffer.from(header),
    bytes(values),
  ]);
}

test("LASER's float32 and float16 files are read, and a wrong size is named", () => {
  expect([...parseVectors(bytes(Float32Array.of(1, -2.5)), { dimensions: 2 }).data]).toEqual([1, -2.5]);
  const halves = bytes(Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7e00));
  expect([...parseVectors(halves, { dimensions: 2, type: 'float16' }).data]).toEqual([1, -2.5, 2 ** -24, Number.NaN]);
  expect(() => parseVectors(halves, { dimensions: 3, file: 'lay.emb' })).toThrow('lay.emb has 8 bytes');
});

test('.npy files are read in every float type, byte order and layout', () => {
  const expected = { data: Float32Array.of(1, 2, 3, 4, 5, 6), dimensions: 3 };
  expect(parseVectors(npy('<f4', '(2, 3)', expected.data))).toEqual(expected);
  expect(
    parseVectors(npy('<f8', '(2, 3)', Float64Array.of(1, 4, 2, 5, 3, 6), { fortran: 'True', version: 2 })),
  ).toEqual(expected);
  expect(parseVectors(npy('>f2', '(2, 3)', Uint16Array.of(0x3c, 0x40, 0x42, 0x44, 0x45, 0x46)))).toEqual(expected);
});

test('a .npy file of integers, of one dimension, or cut short is refused', () => {
  const values = Float32Array.of(1, 2);
  expect(() => parseVectors(npy('<i4', '(1, 2)', values))).toThrow('two-dimensional array of floats');
  expect(() => parseVectors(npy('<f4', '(2,)', values))).toThrow('two-dimensional array of floats');
  expect(() => parseVectors(npy('<f4', '(2, 2)', values), { file: 'a.npy' })).toThrow(
    'a.npy is not as long as its 2 rows',
  );
});

test('every float16 survives a round trip, and halves round to even', () => {
  const all = Array.from({ length: 65_536 }, (_, bits) => bits).filter((bits) => !Number.isNaN(fromFloat16(bits)));
  expect(all.map((bits) => toFloat16(fromFloat16(bits)))).toEqual(all);
  expect([1 + 2 ** -11, 1 + 3 * 2 ** -11, 2 - 2 ** -12, 1e5].map(toFloat16)).toEqual([0x3c00, 0x3c02, 0x4000, 0x7c00]);
});
