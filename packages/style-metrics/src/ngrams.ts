/** Counts the n-grams of some token lists together. */
export function countNgrams(order: number, ...sentences: readonly (readonly string[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const tokens of sentences) {
    for (let end = order; end <= tokens.length; end++) {
      const ngram = tokens.slice(end - order, end).join(' ');
      counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
    }
  }
  return counts;
}
