import { createHash } from 'node:crypto';

/** Whole numbers, added one at a time, at four bytes each. */
export class IntegerList {
  #values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.#values.length) {
      const longer = new Int32Array(2 * this.length);
      longer.set(this.#values);
      this.#values = longer;
    }
    this.#values[this.length++] = value;
  }

  at(index: number): number {
    return this.#values[index];
  }

  toArray(): Int32Array {
    return this.#values.slice(0, this.length);
  }
}

/**
 * Gives a function that numbers distinct contents from 0, in the order that it first sees them. It keeps 96 bits of a
 * digest of each: a `Map` would hold the contents, and stops at 16 million.
 */
export function createNumbering(): (content: string | Float32Array) => number {
  const keys = [new IntegerList(), new IntegerList(), new IntegerList()];
  let slots = new Int32Array(1024).fill(-1);
  const slotOf = (a: number, b: number, c: number): number => {
    for (let slot = a & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const seen = slots[slot];
      if (seen < 0 || (keys[0].at(seen) === a && keys[1].at(seen) === b && keys[2].at(seen) === c)) return slot;
    }
  };
  return (content) => {
    const digest = createHash('sha256').update(content).digest();
    const key = [digest.readInt32LE(0), digest.readInt32LE(4), digest.readInt32LE(8)] as const;
    const [slot, count] = [slotOf(...key), keys[0].length];
    if (slots[slot] >= 0) return slots[slot];
    slots[slot] = count;
    for (const [i, part] of key.entries()) keys[i].push(part);
    if (4 * count > 3 * slots.length) {
      slots = new Int32Array(2 * slots.length).fill(-1);
      for (let seen = 0; seen <= count; seen++)
        slots[slotOf(keys[0].at(seen), keys[1].at(seen), keys[2].at(seen))] = seen;
    }
    return count;
  };
}
