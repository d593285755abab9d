/** Gives numbers in [0, 1). */
export type Random = () => number;

/** A sentence of a corpus, with its style if it has one. */
export interface Sentence {
  readonly text: string;
  readonly style?: string;
}

/** A way to make a training example from a sentence. Any object of this shape fits in a mix. */
export interface Task {
  /** Labels the examples, and keeps the task's random draws apart from those of the others. */
  readonly name: string;
  /** Gives nothing if the task does not apply to this sentence. */
  apply(sentence: Sentence, random: Random): { input: string; target: string } | undefined;
}

/** Options of the tasks that corrupt words. */
export interface NoiseOptions {
  /** The share of words to corrupt. Default 0.15. */
  readonly rate?: number;
}
