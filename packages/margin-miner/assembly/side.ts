/** A tile of the similarity matrix has this many rows and columns. Its sums fit in registers; more would spill. */
export const ROWS: i32 = 4;
export const COLUMNS: i32 = 8;

/** The addresses of one block's arrays. `src/search/kernel.ts` writes the fields in this order. */
@unmanaged
export class Side {
  /** f32 [rows, width] */
  vectors: usize;
  /** The vectors in integers, as 32-bit groups of 2 or 4: [rows / panel, groups, panel], expanded in 16 bits. */
  packed: usize;
  /** f32 [rows, k], best first */
  scores: usize;
  /** i32 [rows, k] */
  indices: usize;
  /** f32 [rows]: the k-th score. */
  floors: usize;
  /** f32 [rows]: what one integer step is worth. */
  steps: usize;
  /** f32 [rows]: the row's share of the bound on a screened score's error. */
  errors: usize;
  /** i32 [rows]: what shifted columns add to the row's sums. */
  shifts: usize;
  /** i32 [rows]: the row's index in its whole side. */
  ids: usize;
  /** i32 [7, ROWS, COLUMNS] */
  tiles: usize;
  rows: i32;
}
