/** Cells on each side of the diagonal. With it, as in tercom, a distance can come out too high. */
const BAND = 25;
const FAR = 1 << 29;

/** How an output lines up with its reference. */
export interface Alignment {
  readonly distance: number;
  /** For each reference word, the output word that it stands at or after, or -1. */
  readonly places: Int32Array;
  /** Running counts of the words that are not matched: entry i is for the first i words. */
  readonly outputErrors: Int32Array;
  readonly referenceErrors: Int32Array;
}

/** Levenshtein distances to one reference, from orderings of one output. */
export class BandedDistance {
  /** For each count of output words, the cells from `first` to before `last` are stored. */
  private readonly first: number[] = [];
  private readonly last: number[] = [];
  private readonly offsets: number[] = [];
  private readonly aligned: Int32Array;
  private readonly trial: Int32Array;

  constructor(
    private readonly reference: readonly number[],
    length: number,
  ) {
    const slope = reference.length / length;
    const band = slope / 2 > BAND ? Math.ceil(slope / 2 + BAND) : BAND;
    let size = 0;
    for (let i = 0; i <= length; i++) {
      const middle = i && Math.floor(i * slope);
      this.first.push(Math.max(0, middle - band));
      this.last.push(i === 0 || i === length ? reference.length + 1 : Math.min(reference.length + 1, middle + band));
      this.offsets.push(size - this.first[i]);
      size += this.last[i] - this.first[i];
    }
    this.aligned = new Int32Array(size).map((_, j) => j);
    this.trial = new Int32Array(size);
  }

  private at(table: Int32Array, i: number, j: number): number {
    return j >= this.first[i] && j < this.last[i] ? table[this.offsets[i] + j] : FAR;
  }

  /** Fills the rows after `from`, and reads that one from the last alignment. */
  private fill(table: Int32Array, words: readonly number[], from: number): number {
    const { reference } = this;
    for (let i = from + 1; i <= words.length; i++) {
      const [above, word, row] = [i === from + 1 ? this.aligned : table, words[i - 1], this.offsets[i]];
      let [left, corner] = [FAR, this.at(above, i - 1, this.first[i] - 1)];
      for (let j = this.first[i]; j < this.last[i]; j++) {
        const up = this.at(above, i - 1, j);
        left = Math.min(j > 0 && word === reference[j - 1] ? corner : corner + 1, up + 1, left + 1);
        table[row + j] = left;
        corner = up;
      }
    }
    return this.at(table, words.length, reference.length);
  }

  /** The distance of words whose first `unchanged` are those of the last alignment. */
  distance(words: readonly number[], unchanged: number): number {
    return this.fill(this.trial, words, Math.min(unchanged, words.length - 1));
  }

  /** Aligns. Of equal paths it takes a match or substitution first, and then an extra output word. */
  align(words: readonly number[]): Alignment {
    const { reference, aligned } = this;
    const distance = this.fill(aligned, words, 0);
    const places = new Int32Array(reference.length);
    const [outputErrors, referenceErrors] = [words, reference].map(({ length }) =>
      new Int32Array(length + 1).fill(1, 1),
    );
    for (let [i, j] = [words.length, reference.length]; i > 0 || j > 0; ) {
      const [here, cost] = [this.at(aligned, i, j), words[i - 1] === reference[j - 1] ? 0 : 1];
      if (i > 0 && j > 0 && this.at(aligned, i - 1, j - 1) + cost === here) {
        [outputErrors[i], referenceErrors[j]] = [cost, cost];
        places[--j] = --i;
      } else if (i > 0 && this.at(aligned, i - 1, j) + 1 === here) i--;
      else places[--j] = i - 1;
    }
    for (const errors of [outputErrors, referenceErrors])
      for (let i = 1; i < errors.length; i++) errors[i] += errors[i - 1];
    return { distance, places, outputErrors, referenceErrors };
  }
}
