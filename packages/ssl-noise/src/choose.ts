import type { Random } from './task.js';

/** `rate` of `total` on average, but at least `fewest` and at most `most`. Rate 0 always gives none. */
export function countFor(rate: number, total: number, random: Random, fewest = 1, most = total): number {
  // Rounding up with the probability of the remainder keeps the mean right at every length.
  return rate === 0 ? 0 : Math.min(most, total, Math.max(fewest, Math.floor(rate * total + random())));
}

/** Some of the items, each as likely as any other, in their order (Knuth's selection sampling). */
export function choose(items: readonly number[], count: number, random: Random): number[] {
  const chosen: number[] = [];
  for (let i = 0; chosen.length < count; i++)
    if (random() * (items.length - i) < count - chosen.length) chosen.push(items[i]);
  return chosen;
}

/** The items in a random order. */
export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = items.slice();
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const item = result[i];
    result[i] = result[j];
    result[j] = item;
  }
  return result;
}

/** Cuts `total` into `parts` numbers from 1, each way as likely as any other. */
export function partition(total: number, parts: number, random: Random): number[] {
  const cuts = choose(
    Array.from({ length: total - 1 }, (_, i) => i + 1),
    parts - 1,
    random,
  );
  return [...cuts, total].map((cut, i) => cut - (cuts[i - 1] ?? 0));
}

/**
 * Lays spans of given lengths over some words, apart where there is room, and gives the runs of words that they cover.
 * They are laid on a ring, so that each word is as likely as any other; one that crosses the end makes two runs.
 */
export function chooseRuns(words: readonly number[], lengths: readonly number[], random: Random): number[][] {
  const left = words.length - lengths.reduce((sum, length) => sum + length, 0);
  const gaps = left > 0 ? partition(left, Math.min(left, lengths.length), random) : [];
  const isCovered = new Uint8Array(words.length);
  let at = Math.floor(random() * words.length);
  for (const [i, length] of shuffled(lengths, random).entries()) {
    for (const end = at + length; at < end; at++) isCovered[at % words.length] = 1;
    at += gaps[i] ?? 0;
  }
  const runs: number[][] = [];
  for (const word of words.filter((_, i) => isCovered[i])) {
    if (runs.at(-1)?.at(-1) === word - 1) runs[runs.length - 1].push(word);
    else runs.push([word]);
  }
  return runs;
}
