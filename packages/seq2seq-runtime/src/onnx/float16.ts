const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** IEEE 754 binary16, rounded to the nearest and on a tie to even. Node 20 has no Float16Array. */
export function toFloat16(values: Float32Array): Uint16Array {
  const halves = new Uint16Array(values.length);
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < words.length; i++) {
    const size = words[i] & 0x7fffffff;
    let half: number;
    if (size >= 0x47800000) half = size > 0x7f800000 ? 0x7e00 : 0x7c00;
    else if (size >= 0x38800000) half = (size - 0x38000000 + 0xfff + ((size >>> 13) & 1)) >>> 13;
    else {
      // Float32 is spaced 2⁻²⁴ apart from 0.5 on, as binary16's subnormals are, so the addition does the rounding.
      float[0] = Math.abs(values[i]) + 0.5;
      half = bits[0] - 0x3f000000;
    }
    halves[i] = ((words[i] >>> 16) & 0x8000) | half;
  }
  return halves;
}

function widen(half: number): number {
  const [sign, exponent, fraction] = [half >>> 15 ? -1 : 1, (half >>> 10) & 0x1f, half & 0x3ff];
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

let table: Float32Array | undefined;

/** The values of IEEE 754 binary16 bits. */
export function fromFloat16(halves: Uint16Array): Float32Array {
  table ??= Float32Array.from({ length: 1 << 16 }, (_, half) => widen(half));
  const values = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) values[i] = table[halves[i]];
  return values;
}
