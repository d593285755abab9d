/** The distinct n-grams of a few sequences, and how often each is in each. */
export interface NgramCounts {
  readonly size: number;
  /** Each n-gram's length, less 1. */
  readonly orders: Int32Array;
  /** [n-grams, sequences]. */
  readonly counts: Int32Array;
}

// Allocating for each sentence would take longer than the counting, so calls share this memory.
let memory = new Int32Array(1 << 16);

/** Counts the n-grams up to a length in sequences of symbols. The result lasts until the next call. */
export function countNgrams(sequences: readonly ArrayLike<number>[], longest: number): NgramCounts {
  const width = sequences.length;
  const most = longest * sequences.reduce((total, { length }) => total + length, 0);
  const mask = 2 ** (32 - Math.clz32(most + (most >> 1))) - 1;
  const [prefixAt, symbolAt, orderAt, countAt] = [0, 1, 2, 3].map((part) => mask + 1 + part * most);
  if (memory.length < countAt + most * width) memory = new Int32Array(2 * (countAt + most * width));
  const cells = memory.fill(0, 0, mask + 1);
  // An n-gram is its last symbol and the number, from 1, of the n-gram before that. The first cells hash those pairs.
  let size = 0;
  for (let column = 0; column < width; column++) {
    const symbols = sequences[column];
    for (let start = 0; start < symbols.length; start++) {
      const end = Math.min(symbols.length, start + longest);
      for (let at = start, prefix = 0; at < end; at++) {
        const symbol = symbols[at];
        let slot = (Math.imul(Math.imul(prefix, 0x9e3779b1) ^ symbol, 0x85ebca6b) >>> 7) & mask;
        let id = cells[slot] - 1;
        while (id >= 0 && (cells[prefixAt + id] !== prefix || cells[symbolAt + id] !== symbol)) {
          slot = (slot + 1) & mask;
          id = cells[slot] - 1;
        }
        if (id < 0) {
          id = size++;
          cells[slot] = size;
          cells[prefixAt + id] = prefix;
          cells[symbolAt + id] = symbol;
          cells[orderAt + id] = at - start;
          for (let i = 0; i < width; i++) cells[countAt + id * width + i] = 0;
        }
        cells[countAt + id * width + column]++;
        prefix = id + 1;
      }
    }
  }
  return { size, orders: cells.subarray(orderAt), counts: cells.subarray(countAt) };
}

/** Some token lists as symbols, so that equal tokens have equal numbers. */
export function toSymbols(sentences: readonly (readonly string[])[]): number[][] {
  const numbers = new Map<string, number>();
  return sentences.map((tokens) =>
    tokens.map((token) => numbers.get(token) ?? numbers.set(token, numbers.size).size - 1),
  );
}
