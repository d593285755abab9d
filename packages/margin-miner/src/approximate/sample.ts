import { scramble } from '../embed/features.js';

/** At most `count` of the numbers below `length`, one from each equal stretch, and the same on every call. */
export function sampleOf(length: number, count: number): number[] {
  const size = Math.min(length, count);
  return Array.from({ length: size }, (_, i) => {
    const [first, end] = [Math.floor((i * length) / size), Math.floor(((i + 1) * length) / size)];
    return first + ((scramble(i + 1) >>> 0) % (end - first));
  });
}
