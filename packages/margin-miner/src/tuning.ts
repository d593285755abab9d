/** How well the pairs above a threshold agree with the gold pairs. Each share is from 0 to 1. */
export interface Agreement {
  readonly threshold: number;
  readonly pairs: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** The threshold with the highest F1, and a way to judge any other. */
export interface Tuning extends Agreement {
  at(threshold: number): Agreement;
}

/** Finds the best threshold for pairs that are sorted best first. `gold` is how many true pairs there are in all. */
export function tuneThreshold(pairs: readonly { margin: number; isGold: boolean }[], gold: number): Tuning {
  const found = [0];
  for (const { isGold } of pairs) found.push(found[found.length - 1] + Number(isGold));
  const agreement = (count: number, threshold: number): Agreement => ({
    threshold,
    pairs: count,
    precision: count && found[count] / count,
    recall: found[count] / gold,
    f1: (2 * found[count]) / (count + gold),
  });
  let best = agreement(0, pairs[0]?.margin ?? 0);
  for (const [i, { margin }] of pairs.entries()) {
    // A threshold cannot part equal margins. It lies halfway to the next one, since it is a strict bound.
    const next = pairs[i + 1]?.margin ?? margin - 0.02;
    const here = agreement(i + 1, (margin + next) / 2);
    if (next < margin && here.f1 > best.f1) best = here;
  }
  return {
    ...best,
    at: (threshold) => agreement(pairs.findLastIndex(({ margin }) => margin > threshold) + 1, threshold),
  };
}
