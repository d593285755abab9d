// The inner loop. Unrolling it, or a larger tile, makes V8 spill its registers and run slower.
import { ROWS } from './side';

/** Adds the products of a row's group of values with those of four columns. `ones` is eight 16-bit ones. */
function accumulate<Value>(sum: v128, row: v128, columns: v128, ones: v128): v128 {
  if (sizeof<Value>() === 1 && ASC_FEATURE_RELAXED_SIMD) {
    // V8 makes the ones again for each relaxed_dot_add, which costs all that 8 bits gain.
    return i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.relaxed_dot_i8x16_i7x16_s(row, columns), ones));
  }
  return i32x4.add(sum, i32x4.dot_i16x8_s(row, columns));
}

/** Screens a panel of rows against a panel of columns into `tile`, in integers of type `Value`. */
export function screenTile<Value>(rows: usize, columns: usize, bytes: i32, tile: usize): void {
  // Not a constant, or it would be made again wherever it is used.
  const ones = i16x8.splat(i16(bytes > 0));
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
  const end = rows + ROWS * bytes;
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let group = v128.load32_splat(a);
    sum0 = accumulate<Value>(sum0, group, left, ones);
    sum1 = accumulate<Value>(sum1, group, right, ones);
    group = v128.load32_splat(a, 4);
    sum2 = accumulate<Value>(sum2, group, left, ones);
    sum3 = accumulate<Value>(sum3, group, right, ones);
    group = v128.load32_splat(a, 8);
    sum4 = accumulate<Value>(sum4, group, left, ones);
    sum5 = accumulate<Value>(sum5, group, right, ones);
    group = v128.load32_splat(a, 12);
    sum6 = accumulate<Value>(sum6, group, left, ones);
    sum7 = accumulate<Value>(sum7, group, right, ones);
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
