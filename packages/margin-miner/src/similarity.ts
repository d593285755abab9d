const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}]/gu, '');

/**
 * How alike two texts are on the surface, from 0 to 1: Dice's coefficient of their character trigrams, whatever the
 * script. It is 1 only if they differ in nothing but case, spacing and punctuation.
 */
export function surfaceSimilarity(first: string, second: string): number {
  const [a, b] = [bare(first), bare(second)];
  if (a === b) return 1;
  const counts = new Map<string, number>();
  for (let i = 0; i + 3 <= a.length; i++) counts.set(a.slice(i, i + 3), (counts.get(a.slice(i, i + 3)) ?? 0) + 1);
  let shared = 0;
  for (let i = 0; i + 3 <= b.length; i++) {
    const left = counts.get(b.slice(i, i + 3)) ?? 0;
    if (left > 0) shared++;
    counts.set(b.slice(i, i + 3), left - 1);
  }
  return Math.min(0.999, (2 * shared) / Math.max(1, a.length + b.length - 4));
}
