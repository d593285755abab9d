import type { Random, Sequence } from './task.js';

function avalanche(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

// Two words of state, because the examples of a large corpus would collide in one.
function streamOf(start: number, salt: number): Random {
  let counter = start;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (avalanche(avalanche(counter) ^ salt) >>> 0) / 2 ** 32;
  };
}

/** A random stream that depends on its keys and their order alone: (1, 0) and (0, 1) are unrelated. */
export function createRandom(...keys: readonly (number | string)[]): Random {
  let [counter, salt] = [0x243f6a88, 0x13198a2e];
  const text = keys.join('\0');
  for (let i = 0; i < text.length; i++) {
    counter = avalanche(counter ^ text.charCodeAt(i));
    salt = avalanche(salt + counter);
  }
  return streamOf(counter, salt);
}

/** A random stream for one sequence and a seed. */
export function randomFor(sequence: Sequence, seed: number): Random {
  const text = String(sequence);
  let hash = 0x811c9dc5; // FNV-1a
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return streamOf(hash, createRandom(seed)() * 2 ** 32);
}
