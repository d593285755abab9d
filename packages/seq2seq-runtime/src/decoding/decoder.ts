/** One step for each row: the row of the step before that it continues (at first, its input), and its next token. */
export interface Move {
  readonly parents: readonly number[];
  readonly tokens: readonly number[];
}

/** Each row's likeliest next tokens, best first. Both arrays are [rows, count]. */
export interface Ranking {
  readonly ids: Int32Array;
  readonly logProbabilities: Float32Array;
}

/** A decoder part-way through a batch. It keeps its own cache, which follows the rows as they branch and end. */
export interface Decoder {
  /** Moves, and ranks the next tokens. A row's `excluded` tokens give their probability to the others. */
  rank(move: Move, count: number, excluded?: readonly (readonly number[])[]): Promise<Ranking>;
  /** Moves, and gives the logits of every token: [rows, vocabulary]. */
  logits(move: Move): Promise<Float32Array>;
}

/** An input of a batch: its place among the caller's texts, and its tokens. */
export interface Input {
  readonly index: number;
  readonly ids: readonly number[];
}

/** An output so far. */
export interface Path {
  readonly input: Input;
  /** The row that gave its last token. */
  readonly row: number;
  readonly ids: readonly number[];
  readonly logProbabilities: readonly number[];
  /** Their sum. */
  readonly score: number;
}

/** A possible next token. */
export interface Candidate {
  readonly id: number;
  readonly logProbability: number;
}

/** What a search tells its caller as it goes. */
export interface Watcher {
  /** Called before each step. It throws to stop the search. */
  check(): void;
  /** Called with the tokens that an input's best output is now sure to start with. */
  settle?(input: Input, ids: readonly number[]): void;
}

/** The path of an input before its first token. */
export const emptyPath = (input: Input, row: number): Path => ({ input, row, ids: [], logProbabilities: [], score: 0 });

/** A path with one more token, which `row` gave. */
export const extend = (path: Path, row: number, { id, logProbability }: Candidate): Path => ({
  input: path.input,
  row,
  ids: [...path.ids, id],
  logProbabilities: [...path.logProbabilities, logProbability],
  score: path.score + logProbability,
});

/** The move that feeds each path's last token. */
export const moveOf = (paths: readonly Path[], start: number): Move => ({
  parents: paths.map(({ row }) => row),
  tokens: paths.map(({ ids }) => ids.at(-1) ?? start),
});
