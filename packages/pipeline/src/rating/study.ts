/** A stretch of a sentence. One with a `definition` is a medical term. */
export interface Piece {
  readonly text: string;
  readonly definition?: string;
}

/** All that the raters' page knows. It names no system and no line. */
export interface Study {
  readonly id: string;
  readonly items: readonly { readonly source: readonly Piece[]; readonly output: readonly Piece[] }[];
}
