/** Numbers the n-grams of one order. An n-gram is its last word and the number of the (n − 1)-gram before that. */
export class NgramTable {
  readonly contexts: number[] = [];
  readonly words: number[] = [];
  // Open addressing: a Map takes several times the memory, and stops at 16 million keys.
  private slots = new Int32Array(1024).fill(-1);

  get size(): number {
    return this.words.length;
  }

  /** The number of an n-gram, or -1. */
  find(context: number, word: number): number {
    return this.slots[this.slotOf(context, word)];
  }

  /** The number of an n-gram, which is the next free one if it is new. */
  add(context: number, word: number): number {
    const slot = this.slotOf(context, word);
    if (this.slots[slot] >= 0) return this.slots[slot];
    this.slots[slot] = this.size;
    this.contexts.push(context);
    this.words.push(word);
    if (this.size * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 2).fill(-1);
      for (let id = 0; id < this.size; id++) this.slots[this.slotOf(this.contexts[id], this.words[id])] = id;
    }
    return this.size - 1;
  }

  private slotOf(context: number, word: number): number {
    const mask = this.slots.length - 1;
    const hash = Math.imul(Math.imul(context, 0x9e3779b1) ^ word, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const id = this.slots[slot];
      if (id < 0 || (this.words[id] === word && this.contexts[id] === context)) return slot;
    }
  }
}
