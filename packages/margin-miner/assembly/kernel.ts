// AssemblyScript. Finds the k nearest neighbours of both sides in one pass over a block of the similarity matrix.
//
// Cosines are screened in 16-bit integers. Whatever comes within the quantisation error of a row's or a column's k-th
// score is scored again in floating point, so the result is exact however close the vectors are.

// A unit vector times SCALE fits in 16 bits, and the product of two of them in 32.
const SCALE: f32 = 32767;
const NO_FLOOR: i32 = i32.MIN_VALUE;
const NEVER: i32 = i32.MAX_VALUE;

/** The addresses of one side's arrays. `src/kernel.ts` writes the fields in this order. */
@unmanaged
class Side {
  /** f32 [rows, width] */
  vectors: usize;
  /** i16 [rows / panel, width / 2, panel, 2] */
  packed: usize;
  /** f32 [rows, k], best first */
  scores: usize;
  /** i32 [rows, k] */
  indices: usize;
  /** i32 [rows]: a screened score below this cannot be among the row's k best. */
  floors: usize;
  /** i32 [4, 8]: room for one tile. */
  tile: usize;
  /** The index of the block's first row. */
  first: i32;
  rows: i32;
}

let width: i32 = 0;
let k: i32 = 0;
let slack: f64 = 0;

/** `paddedWidth` is a multiple of 4. */
export function configure(paddedWidth: i32, neighbours: i32): void {
  width = paddedWidth;
  k = neighbours;
  // Rounding moves each value by at most 1/2, and a unit vector's L1 norm is at most √width. So the integer product is
  // within SCALE·√width + width/4 of SCALE²·cosine. The rest covers float32 rounding of the values and the score.
  slack = 1.01 * f64(SCALE) * Math.sqrt(f64(width)) + f64(width) + 256;
}

function updateFloor(side: Side, row: i32): void {
  const last = load<f32>(side.scores + 4 * (row * k + k - 1));
  store<i32>(side.floors + 4 * row, last < -1.5 ? NO_FLOOR : i32(f64(last) * f64(SCALE) * f64(SCALE) - slack));
}

/** Quantises a block into panels of `panel` rows, and sets its floors. Rows that only fill a panel never pass. */
export function prepare(side: Side, panel: i32): void {
  for (let row = 0; row < ((side.rows + panel - 1) & -panel); row++) {
    const to = side.packed + 2 * (row & -panel) * width + 4 * (row & (panel - 1));
    for (let i = 0; i < width; i += 4) {
      const values = row < side.rows ? v128.load(side.vectors + 4 * (row * width + i)) : f32x4.splat(0);
      const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(values, f32x4.splat(SCALE))));
      const short = i16x8.narrow_i32x4_s(whole, whole);
      v128.store32_lane(to + 2 * i * panel, short, 0);
      v128.store32_lane(to + 2 * (i + 2) * panel, short, 1);
    }
    if (row < side.rows) updateFloor(side, row);
    else store<i32>(side.floors + 4 * row, NEVER);
  }
}

function cosine(a: usize, b: usize): f32 {
  let low = f64x2.splat(0);
  let high = low;
  for (let i: usize = 0; i < usize(4 * width); i += 16) {
    low = f64x2.add(low, productOfTwo(a + i, b + i));
    high = f64x2.add(high, productOfTwo(a + i + 8, b + i + 8));
  }
  const total = f64x2.add(low, high);
  return f32(f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1));
}

function productOfTwo(a: usize, b: usize): v128 {
  return f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(a)), f64x2.promote_low_f32x4(v128.load64_zero(b)));
}

/** Puts a neighbour in its place in a row's list. Equal scores go by index, so the order of the search is no matter. */
function offer(side: Side, row: i32, score: f32, index: i32): void {
  const scores = side.scores + 4 * row * k;
  const indices = side.indices + 4 * row * k;
  let place = k;
  for (; place > 0; place--) {
    const above = load<f32>(scores + 4 * (place - 1));
    const aboveIndex = load<i32>(indices + 4 * (place - 1));
    if (above > score || (above === score && aboveIndex < index)) break;
    if (place === k) continue;
    store<f32>(scores + 4 * place, above);
    store<i32>(indices + 4 * place, aboveIndex);
  }
  if (place === k) return;
  store<f32>(scores + 4 * place, score);
  store<i32>(indices + 4 * place, index);
  updateFloor(side, row);
}

function rescoreTile(source: Side, target: Side, firstRow: i32, firstColumn: i32): void {
  for (let row = firstRow; row < min(firstRow + 4, source.rows); row++) {
    for (let column = firstColumn; column < min(firstColumn + 8, target.rows); column++) {
      const screened = load<i32>(source.tile + 32 * (row - firstRow) + 4 * (column - firstColumn));
      if (screened < min(load<i32>(source.floors + 4 * row), load<i32>(target.floors + 4 * column))) continue;
      const score = cosine(source.vectors + 4 * row * width, target.vectors + 4 * column * width);
      offer(source, row, score, target.first + column);
      offer(target, column, score, source.first + row);
    }
  }
}

/** Screens 4 rows against 8 columns into `tile`. Its eight sums fit in registers; a larger tile would spill. */
function screenTile(rows: usize, columns: usize, tile: usize): void {
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let sum6 = sum0;
  let sum7 = sum0;
  let a = rows;
  let b = columns;
  const end = rows + 8 * width;
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let pair = v128.load32_splat(a);
    sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(pair, left));
    sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 4);
    sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(pair, left));
    sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 8);
    sum4 = i32x4.add(sum4, i32x4.dot_i16x8_s(pair, left));
    sum5 = i32x4.add(sum5, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 12);
    sum6 = i32x4.add(sum6, i32x4.dot_i16x8_s(pair, left));
    sum7 = i32x4.add(sum7, i32x4.dot_i16x8_s(pair, right));
    a += 16;
    b += 32;
  } while (a < end);
  v128.store(tile, sum0);
  v128.store(tile, sum1, 16);
  v128.store(tile, sum2, 32);
  v128.store(tile, sum3, 48);
  v128.store(tile, sum4, 64);
  v128.store(tile, sum5, 80);
  v128.store(tile, sum6, 96);
  v128.store(tile, sum7, 112);
}

function reachesFloor(tile: usize, rowFloors: usize, columnFloors: usize): bool {
  let reached = i32x4.splat(0);
  for (let row = 0; row < 4; row++) {
    const floor = v128.load32_splat(rowFloors + 4 * row);
    const left = i32x4.ge_s(v128.load(tile + 32 * row), i32x4.min_s(floor, v128.load(columnFloors)));
    const right = i32x4.ge_s(v128.load(tile + 32 * row, 16), i32x4.min_s(floor, v128.load(columnFloors, 16)));
    reached = v128.or(reached, v128.or(left, right));
  }
  return v128.any_true(reached);
}

/** Updates both sides' neighbours from a source block in panels of 4 and a target block in panels of 8. */
export function search(source: Side, target: Side): void {
  for (let column = 0; column < target.rows; column += 8) {
    for (let row = 0; row < source.rows; row += 4) {
      screenTile(source.packed + 2 * row * width, target.packed + 2 * column * width, source.tile);
      if (reachesFloor(source.tile, source.floors + 4 * row, target.floors + 4 * column)) {
        rescoreTile(source, target, row, column);
      }
    }
  }
}
