import { ranksOf } from './correlation.js';

function sumOfSquares(values: readonly number[]): number {
  const mean = values.reduce((a, b) => a + b, 0) / values.length;
  return values.reduce((total, value) => total + (value - mean) ** 2, 0);
}

/**
 * Krippendorff's alpha for ordinal ratings: 1 is full agreement, and 0 is chance. Each unit lists the ratings that one
 * item got, from any raters. It is NaN if no item has two, or all are the same.
 */
export function krippendorffAlpha(units: readonly (readonly number[])[]): number {
  const pairable = units.filter(({ length }) => length > 1);
  // His ordinal distance between two values is the squared difference of their mid-ranks.
  const ranks = ranksOf(pairable.flat());
  let [start, within] = [0, 0];
  for (const { length } of pairable) {
    within += (length * sumOfSquares(ranks.slice(start, start + length))) / (length - 1);
    start += length;
  }
  return 1 - (within * (ranks.length - 1)) / (ranks.length * sumOfSquares(ranks));
}
