// AssemblyScript. Finds the k nearest neighbours of both sides in one pass over a block of the similarity matrix.
//
// Cosines are screened in integers. With a and b the vectors, and a′ and b′ what is left of them after rounding,
//   |a·b − a′·b′| ≤ ‖a − a′‖‖b‖ + ‖a′‖‖b − b′‖ ≤ errorA + errorB + errorA·errorB
// by the Cauchy-Schwarz inequality. Whatever comes within that of a row's or a column's k-th score is scored again in
// floating point, so the result is exact however close the vectors are.
import { COLUMNS, ROWS, Side } from './side';
import { expand, screenSquare8, screenSquare16, TILE } from './square';

/** Covers the float32 rounding of a screened score, its bound, and a stored score. */
const ROUNDING: f32 = 2e-6;

let width: i32 = 0;
let k: i32 = 0;
let narrow: bool = false;

/** `paddedWidth` is a multiple of 16. `eightBits` screens faster but more coarsely, and needs relaxed SIMD. */
export function configure(paddedWidth: i32, neighbours: i32, eightBits: bool): void {
  width = paddedWidth;
  k = neighbours;
  narrow = eightBits;
}

function sumOf(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    f32x4.extract_lane(lanes, 2) +
    f32x4.extract_lane(lanes, 3)
  );
}

function largestOf(vector: usize): f32 {
  let lanes = f32x4.splat(1e-9);
  for (let i = 0; i < width; i += 4) lanes = f32x4.pmax(lanes, f32x4.abs(v128.load(vector + 4 * i)));
  lanes = f32x4.pmax(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1));
}

/** Where the two panels start that hold a row. In 16 bits, they have room for seven halves. */
function panelsOf(side: Side, row: i32, panel: i32): usize {
  return side.packed + (row / (2 * panel)) * (narrow ? 2 : 7) * panel * width;
}

function quantise(side: Side, row: i32, panel: i32): void {
  const vector = side.vectors + 4 * row * width;
  // In 16 bits, a sum of two values must fit, and a unit vector's products cannot overflow 32. The relaxed product
  // takes its columns in 0–127, so they are stored plus 64, and each row's sum says how much that added.
  const isShifted = narrow && panel === COLUMNS;
  const step: f32 = narrow ? largestOf(vector) / (isShifted ? 63 : 127) : 1 / f32(16383);
  const bytes = narrow ? 1 : 2;
  const to = panelsOf(side, row, panel) + bytes * (row & panel) * width + 4 * (row % panel);
  let squares = f32x4.splat(0);
  let total = f32x4.splat(0);
  for (let i = 0; i < width; i += 4) {
    const values = v128.load(vector + 4 * i);
    const rounded = f32x4.nearest(f32x4.mul(values, f32x4.splat(1 / step)));
    const lost = f32x4.sub(values, f32x4.mul(rounded, f32x4.splat(step)));
    squares = f32x4.add(squares, f32x4.mul(lost, lost));
    total = f32x4.add(total, rounded);
    const whole = i32x4.add(i32x4.trunc_sat_f32x4_s(rounded), i32x4.splat(isShifted ? 64 : 0));
    const short = i16x8.narrow_i32x4_s(whole, whole);
    if (narrow) v128.store32_lane(to + i * panel, i8x16.narrow_i16x8_s(short, short), 0);
    else {
      v128.store32_lane(to + 2 * i * panel, short, 0);
      v128.store32_lane(to + 2 * (i + 2) * panel, short, 1);
    }
  }
  const error = sqrt(sumOf(squares));
  store<f32>(side.steps + 4 * row, step);
  // errorA·errorB is at most half the sum of their squares, so each side can carry its own share of the bound.
  store<f32>(side.errors + 4 * row, 1.001 * (error + (error * error) / 2) + ROUNDING);
  store<i32>(side.shifts + 4 * row, narrow ? 64 * i32(sumOf(total)) : 0);
  store<f32>(side.floors + 4 * row, load<f32>(side.scores + 4 * (row * k + k - 1)));
}

/** Quantises a block into panels of rows or of columns. What only fills the last panel never passes the screen. */
export function prepare(side: Side, isColumns: bool): void {
  const panel = isColumns ? COLUMNS : ROWS;
  // Strassen's sums mix the rows of two panels, so what fills them must be too small to overflow.
  const last = panelsOf(side, side.rows - 1, panel);
  memory.fill(last, 0, panelsOf(side, side.rows - 1 + 2 * panel, panel) - last);
  for (let row = 0; row < side.rows; row++) quantise(side, row, panel);
  for (let row = side.rows; row % (2 * panel) !== 0; row++) store<f32>(side.errors + 4 * row, -Infinity);
  if (narrow) return;
  for (let row = 0; row < side.rows; row += 2 * panel) expand(panelsOf(side, row, panel), panel * width, isColumns);
}

function productOfTwo(a: usize, b: usize): v128 {
  return f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(a)), f64x2.promote_low_f32x4(v128.load64_zero(b)));
}

function cosine(a: usize, b: usize): f32 {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (let i: usize = 0; i < usize(4 * width); i += 32) {
    first = f64x2.add(first, productOfTwo(a + i, b + i));
    second = f64x2.add(second, productOfTwo(a + i + 8, b + i + 8));
    third = f64x2.add(third, productOfTwo(a + i + 16, b + i + 16));
    fourth = f64x2.add(fourth, productOfTwo(a + i + 24, b + i + 24));
  }
  const total = f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth));
  return f32(f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1));
}

/** Puts a neighbour in its place in a row's list. Equal scores go by index, so the order of the search is no matter. */
function offer(side: Side, row: i32, score: f32, index: i32): void {
  const scores = side.scores + 4 * row * k;
  const indices = side.indices + 4 * row * k;
  let place = k;
  for (; place > 0; place--) {
    const above = load<f32>(scores + 4 * (place - 1));
    const aboveIndex = load<i32>(indices + 4 * (place - 1));
    // Two rows that share several cells of an index meet in each.
    if (aboveIndex === index) return;
    if (above > score || (above === score && aboveIndex < index)) break;
  }
  if (place === k) return;
  for (let i = k - 1; i > place; i--) {
    store<f32>(scores + 4 * i, load<f32>(scores + 4 * (i - 1)));
    store<i32>(indices + 4 * i, load<i32>(indices + 4 * (i - 1)));
  }
  store<f32>(scores + 4 * place, score);
  store<i32>(indices + 4 * place, index);
  store<f32>(side.floors + 4 * row, load<f32>(scores + 4 * (k - 1)));
}

/** A bit for each of four columns whose cosine with a row may reach either's floor. */
function reachFloor(source: Side, target: Side, row: i32, column: i32, sums: v128): i32 {
  const whole = f32x4.convert_i32x4_s(i32x4.sub(sums, v128.load32_splat(source.shifts + 4 * row)));
  const steps = f32x4.mul(v128.load32_splat(source.steps + 4 * row), v128.load(target.steps + 4 * column));
  const errors = f32x4.add(v128.load32_splat(source.errors + 4 * row), v128.load(target.errors + 4 * column));
  const floors = f32x4.pmin(v128.load32_splat(source.floors + 4 * row), v128.load(target.floors + 4 * column));
  return i32x4.bitmask(f32x4.ge(f32x4.add(f32x4.mul(whole, steps), errors), floors));
}

/** Scores again the pairs of a tile that may be neighbours, and says how many there were. */
function settle(source: Side, target: Side, row: i32, column: i32, tile: usize): i32 {
  let passed = 0;
  for (let i = 0; i < ROWS; i++) {
    passed |= reachFloor(source, target, row + i, column, v128.load(tile + 32 * i)) << (8 * i);
    passed |= reachFloor(source, target, row + i, column + 4, v128.load(tile + 32 * i, 16)) << (8 * i + 4);
  }
  for (let left = passed; left !== 0; left &= left - 1) {
    const a = row + (ctz(left) >> 3);
    const b = column + (ctz(left) & 7);
    const score = cosine(source.vectors + 4 * a * width, target.vectors + 4 * b * width);
    offer(source, a, score, load<i32>(target.ids + 4 * b));
    offer(target, b, score, load<i32>(source.ids + 4 * a));
  }
  return popcnt(passed);
}

/** Updates both sides' neighbours from two prepared blocks, and says how many pairs it had to score again. */
export function search(source: Side, target: Side): i32 {
  const tiles = source.tiles;
  let rescored = 0;
  for (let column = 0; column < target.rows; column += 2 * COLUMNS) {
    const columns = panelsOf(target, column, COLUMNS);
    for (let row = 0; row < source.rows; row += 2 * ROWS) {
      if (narrow) screenSquare8(panelsOf(source, row, ROWS), columns, width, tiles);
      else screenSquare16(panelsOf(source, row, ROWS), columns, width, tiles);
      for (let i = 0; i < 4; i++)
        rescored += settle(source, target, row + (i >> 1) * ROWS, column + (i & 1) * COLUMNS, tiles + i * TILE);
    }
  }
  return rescored;
}
