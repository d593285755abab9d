import { countNgrams, toSymbols } from './ngrams.js';

/** The longest n-gram in BLEU. */
export const ORDERS = 4;

/**
 * The counts of BLEU (Papineni et al. 2002) for an output, which comes first, and its references: its length, the
 * closest reference's, then its matched n-grams of each order, and then all its n-grams of each order.
 */
export function bleuCounts(sentences: readonly (readonly string[])[]): number[] {
  const [{ length }, width] = [sentences[0], sentences.length];
  let closest = sentences[1].length;
  for (let i = 2; i < width; i++) {
    const other = sentences[i].length;
    if ((Math.abs(other - length) - Math.abs(closest - length) || other - closest) < 0) closest = other;
  }
  const found = [length, closest, 0, 0, 0, 0, 0, 0, 0, 0];
  const { size, orders, counts } = countNgrams(toSymbols(sentences), ORDERS);
  // The output's n-grams are numbered first.
  for (let id = 0; id < size && counts[id * width] > 0; id++) {
    let allowed = 0;
    for (let i = 1; i < width; i++) allowed = Math.max(allowed, counts[id * width + i]);
    found[2 + orders[id]] += Math.min(counts[id * width], allowed);
    found[2 + ORDERS + orders[id]] += counts[id * width];
  }
  return found;
}

/** What a short output's score is multiplied by. */
export const brevityPenalty = (length: number, wanted: number): number =>
  length >= wanted ? 1 : length > 0 ? Math.exp(1 - wanted / length) : 0;
