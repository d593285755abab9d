// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. Node 20 has no Float16Array.

const SCALES = Float64Array.from({ length: 32 }, (_, exponent) => 2 ** (Math.max(1, exponent) - 25));

/** The value of 16 bits. */
export function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent === 0 ? fraction : 1024 + fraction) * SCALES[exponent];
}

/** The 16 bits nearest to a value, with ties to even. */
export function toFloat16(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const [sign, size] = [value < 0 || Object.is(value, -0) ? 0x8000 : 0, Math.abs(value)];
  if (size >= 65_520) return sign | 0x7c00;
  const exponent = Math.max(1, 32 - Math.clz32(size * 2 ** 14));
  const steps = size / SCALES[exponent];
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  // A fraction that rounds up to 2048 carries into the exponent.
  return sign | (((exponent - 1) << 10) + rounded);
}
