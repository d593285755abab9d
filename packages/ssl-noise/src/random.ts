import type { Random } from './task.js';

function avalanche(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

/** A random stream that depends on its keys and their order alone: (1, 0) and (0, 1) are unrelated. */
export function createRandom(...keys: readonly (number | string)[]): Random {
  // Two words of state, because the examples of a large corpus would collide in one.
  let [counter, salt] = [0x243f6a88, 0x13198a2e];
  const text = keys.join('\0');
  for (let i = 0; i < text.length; i++) {
    counter = avalanche(counter ^ text.charCodeAt(i));
    salt = avalanche(salt + counter);
  }
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (avalanche(avalanche(counter) ^ salt) >>> 0) / 2 ** 32;
  };
}
