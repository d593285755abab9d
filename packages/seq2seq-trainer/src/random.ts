/** A bijection on 32 bits in which every input bit moves every output bit (MurmurHash3's finaliser). */
export function scramble(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}

/**
 * A stream of numbers in [0, 1) named by its keys. All randomness in training is named by seed and step, so a
 * checkpoint needs no generator state.
 */
export function randomStream(...keys: (number | string)[]): () => number {
  let name = 0;
  for (const character of keys.join('\0')) name = scramble(name + character.charCodeAt(0) + 1);
  let drawn = 0;
  return () => scramble(scramble(++drawn) ^ name) / 2 ** 32;
}

/** The numbers below `count`, in a random order. */
export function permutation(count: number, random: () => number): Int32Array {
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const j = Math.floor(random() * (i + 1));
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}
