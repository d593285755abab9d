// A square is 2 × 2 tiles. In 16 bits its sums come from seven half-length products in place of eight (Strassen 1969),
// which is exact in integers. With the vectors cut in two, A and B being two panels of rows and of columns:
//   A11 A12 = the halves of the first rows      B11 B21 = the halves of the first columns
//   A21 A22 = the halves of the second rows     B12 B22 = the halves of the second columns
import { screenTile } from './screen';
import { COLUMNS, ROWS } from './side';

/** The bytes of a tile's sums. */
export const TILE: i32 = 4 * ROWS * COLUMNS;

/** Turns the four halves of two panels, each of `half` bytes, into the seven factors of the products, in place. */
export function expand(panels: usize, half: i32, isColumns: bool): void {
  for (let at = panels; at < panels + half; at += 16) {
    const x11 = v128.load(at);
    const x12 = v128.load(at + (isColumns ? 2 : 1) * half);
    const x21 = v128.load(at + (isColumns ? 1 : 2) * half);
    const x22 = v128.load(at + 3 * half);
    v128.store(at, i16x8.add(x11, x22));
    v128.store(at + half, isColumns ? x11 : i16x8.add(x21, x22));
    v128.store(at + 2 * half, isColumns ? i16x8.sub(x12, x22) : x11);
    v128.store(at + 3 * half, isColumns ? i16x8.sub(x21, x11) : x22);
    v128.store(at + 4 * half, isColumns ? x22 : i16x8.add(x11, x12));
    v128.store(at + 5 * half, isColumns ? i16x8.add(x11, x12) : i16x8.sub(x21, x11));
    v128.store(at + 6 * half, isColumns ? i16x8.add(x21, x22) : i16x8.sub(x12, x22));
  }
}

/** Screens expanded 16-bit panels into the first four of seven `tiles`, row by row. */
export function screenSquare16(rows: usize, columns: usize, width: i32, tiles: usize): void {
  for (let i = 0; i < 7; i++)
    screenTile<i16>(rows + i * ROWS * width, columns + i * COLUMNS * width, width, tiles + i * TILE);
  for (let at = tiles; at < tiles + TILE; at += 16) {
    const m1 = v128.load(at);
    const m2 = v128.load(at + TILE);
    const m3 = v128.load(at + 2 * TILE);
    const m4 = v128.load(at + 3 * TILE);
    const m5 = v128.load(at + 4 * TILE);
    v128.store(at, i32x4.add(i32x4.sub(i32x4.add(m1, m4), m5), v128.load(at + 6 * TILE)));
    v128.store(at + TILE, i32x4.add(m3, m5));
    v128.store(at + 2 * TILE, i32x4.add(m2, m4));
    v128.store(at + 3 * TILE, i32x4.add(i32x4.add(i32x4.sub(m1, m2), m3), v128.load(at + 5 * TILE)));
  }
}

/** Screens 8-bit panels into four `tiles`, row by row. They have no bit to spare for Strassen's sums. */
export function screenSquare8(rows: usize, columns: usize, width: i32, tiles: usize): void {
  for (let i = 0; i < 4; i++)
    screenTile<i8>(rows + (i >> 1) * ROWS * width, columns + (i & 1) * COLUMNS * width, width, tiles + i * TILE);
}
