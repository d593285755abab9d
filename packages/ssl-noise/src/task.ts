/** Gives numbers in [0, 1). */
export type Random = () => number;

/** A word, a piece of one, or a token id. */
export type Token = string | number;

/** What noise works on: a text, its words, or its token ids. The result has the same form. */
export type Sequence = string | readonly string[] | readonly number[];

/** A stretch of a sequence, in characters of a text or in tokens. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A sentence of a corpus. */
export interface Sentence<S extends Sequence = string> {
  readonly text: S;
  readonly style?: string;
  /** Takes the place of its position in a mix's randomness, so that its noise is the same wherever it stands. */
  readonly id?: string | number;
  /** What no noise may touch. */
  readonly protect?: readonly Span[];
}

/** What a model is given, and what it should write. */
export interface Corruption<S extends Sequence = string> {
  readonly input: S;
  readonly target: S;
}

/** A way to make a training example from a sentence. Any object of this shape fits in a mix. */
export interface Task<S extends Sequence = string> {
  /** Labels the examples, and keeps the task's random draws apart from those of the others. */
  readonly name: string;
  /** Gives nothing if the task does not apply to this sentence. */
  apply(sentence: Sentence<S>, random: Random): Corruption<S> | undefined;
}
