/** A correlation over `n` pairs, with its two-sided p-value. They are NaN if a side is constant, or `n` is too small. */
export interface Correlation {
  readonly r: number;
  readonly p: number;
  readonly n: number;
}

/**
 * The chance of so large a correlation by accident, from Student's t with n − 2 degrees of freedom. With r = sin θ, the
 * series of Abramowitz and Stegun 26.7.3–4 in cos θ sums to 1 − p over its first terms, and so to p over the rest.
 */
function pValue(r: number, n: number): number {
  if (n < 3 || Number.isNaN(r)) return Number.NaN;
  const [freedom, sine, square] = [n - 2, Math.abs(r), 1 - r * r];
  const isOdd = freedom % 2 === 1;
  let [power, term, head] = [isOdd ? 1 : 0, isOdd ? (2 / Math.PI) * sine * Math.sqrt(square) : sine, 0];
  const advance = (): void => {
    term *= (square * (power + 1)) / (power + 2);
    power += 2;
  };
  for (; power < freedom; advance()) head += term;
  const p = 1 - head - (isOdd ? (2 / Math.PI) * Math.asin(sine) : 0);
  if (p > 1e-4) return p;
  // A small p would be lost in that subtraction.
  let tail = 0;
  for (; term > tail * 1e-16; advance()) tail += term;
  return tail;
}

function checkPairs(x: readonly number[], y: readonly number[]): void {
  if (x.length !== y.length)
    throw new RangeError(`One list has ${x.length} values and the other ${y.length}. Give pairs.`);
  const bad = x.findIndex((value, i) => !Number.isFinite(value) || !Number.isFinite(y[i]));
  if (bad >= 0) throw new RangeError(`Pair ${bad + 1} is not two finite numbers. Leave it out.`);
}

function centred(values: readonly number[]): number[] {
  // Taking the first value off makes a constant list exactly zero.
  const shifted = values.map((value) => value - values[0]);
  const mean = shifted.reduce((a, b) => a + b, 0) / values.length;
  return shifted.map((value) => value - mean);
}

/** Pearson's correlation. */
export function pearson(x: readonly number[], y: readonly number[]): Correlation {
  checkPairs(x, y);
  const [a, b] = [centred(x), centred(y)];
  const dot = (u: number[], v: number[]): number => u.reduce((total, value, i) => total + value * v[i], 0);
  const r = Math.max(-1, Math.min(1, dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))));
  return { r, p: pValue(r, x.length), n: x.length };
}

/** Each value's rank. Equal values share the mean of theirs. */
export function ranksOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const [first, last] = [new Map<number, number>(), new Map<number, number>()];
  for (const [rank, value] of sorted.entries()) {
    if (!first.has(value)) first.set(value, rank);
    last.set(value, rank);
  }
  return values.map((value) => ((first.get(value) as number) + (last.get(value) as number)) / 2 + 1);
}

/** Spearman's correlation. Its p-value is from Student's t, as in SciPy, and is rough below about ten pairs. */
export function spearman(x: readonly number[], y: readonly number[]): Correlation {
  checkPairs(x, y);
  return pearson(ranksOf(x), ranksOf(y));
}
