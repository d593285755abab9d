import { groupBy } from '../group-by.js';
import { createMatcher, type Match, type Matcher } from './matcher.js';
import { termKey, tokenize } from './tokens.js';

/** Options of {@link createApproximateMatcher}. */
export interface ApproximateOptions {
  /** The least Jaccard similarity of character trigrams. Default 0.7. */
  readonly threshold?: number;
  /** The most words in an approximate match. Default 5. */
  readonly window?: number;
}

/** Shorter text has too few trigrams to tell a slip from another word. */
const SHORTEST = 5;

function trigramsOf(key: string): string[] {
  const padded = `  ${key}  `;
  return [...new Set(Array.from({ length: key.length + 2 }, (_, i) => padded.slice(i, i + 3)))];
}

/** The numbers, numerals and lone letters of a term, which tell it from its siblings. */
const marksOf = (key: string): string => key.match(/\d+|(?<![^ ])(?<!' )(\p{L}|[ivx]+)(?![^ ])/gu)?.join() ?? '';

/**
 * Builds a matcher that also finds terms that are spelt or worded a little differently, in the manner of QuickUMLS
 * (Soldaini and Goharian 2016). Exact matches go first, and then the most similar. Numbers and lone letters must agree,
 * but it still takes "hypothyroidism" for "hyperthyroidism" at a low threshold, so review what it finds.
 */
export function createApproximateMatcher<Entry extends { readonly term: string }>(
  entries: Iterable<Entry>,
  { threshold = 0.7, window = 5 }: ApproximateOptions = {},
): Matcher<Entry> {
  if (!(threshold > 0 && threshold <= 1))
    throw new RangeError(`The similarity is ${threshold}, but it must be above 0 and at most 1.`);
  const all = [...entries];
  const exact = createMatcher(all);
  const byKey = groupBy(all, ({ term }) => {
    const key = termKey(term);
    return key.length >= SHORTEST ? key : undefined;
  });
  const counts = new Map<string, number>();
  for (const key of byKey.keys()) for (const gram of trigramsOf(key)) counts.set(gram, (counts.get(gram) ?? 0) + 1);
  const ranks = new Map([...counts].sort((a, b) => a[1] - b[1]).map(([gram], rank) => [gram, rank]));
  const ranked = (key: string): Int32Array => Int32Array.from(trigramsOf(key), (gram) => ranks.get(gram) ?? -1).sort();
  // Two sets that are similar enough share one of their rarest trigrams, so only those are indexed and looked up.
  const rarest = (grams: Int32Array): Int32Array =>
    grams.subarray(0, grams.length - Math.ceil(threshold * grams.length - 1e-9) + 1);
  const terms = [...byKey].map(([key, found]) => ({ key, grams: ranked(key), entries: found, tried: 0 }));
  const index = Array.from(ranks, (): typeof terms => []);
  for (const term of terms) for (const gram of rarest(term.grams)) index[gram].push(term);

  const present = new Int32Array(ranks.size);
  let lookups = 0;
  function nearest(key: string): Pick<Match<Entry>, 'entries' | 'similarity'> | undefined {
    const grams = ranked(key);
    lookups++;
    for (const gram of grams) if (gram >= 0) present[gram] = lookups;
    let best: { entries: Entry[]; similarity: number } | undefined;
    for (const gram of rarest(grams)) {
      for (const term of gram < 0 ? [] : index[gram]) {
        if (
          term.tried === lookups ||
          Math.min(term.grams.length / grams.length, grams.length / term.grams.length) < threshold
        )
          continue;
        term.tried = lookups;
        let shared = 0;
        for (let i = 0; i < term.grams.length; i++) if (present[term.grams[i]] === lookups) shared++;
        const similarity = shared / (grams.length + term.grams.length - shared);
        // The same letters in another case are for the exact matcher to judge.
        const isBetter = similarity >= threshold && similarity > (best?.similarity ?? 0) && term.key !== key;
        if (isBetter && marksOf(term.key) === marksOf(key)) best = { entries: term.entries, similarity };
      }
    }
    return best;
  }

  return (text) => {
    const matches = exact(text);
    const isFree = ({ start, end }: { start: number; end: number }): boolean =>
      !matches.some((match) => match.start < end && start < match.end);
    const tokens = tokenize(text);
    const usable = tokens.map((token) => /^[\p{L}\p{N}']/u.test(token.key) && isFree(token));
    // A short word such as "of" or "the" may stand inside a term, but not at an end.
    const isLink = (at: number): boolean => /^[a-z]{2,3}$/.test(tokens[at].text);
    const candidates: Match<Entry>[] = [];
    for (const [first, { start }] of tokens.entries()) {
      for (let last = first, key = ''; last < first + window && usable[last]; last++) {
        key += `${key && ' '}${tokens[last].key}`;
        const found = key.length >= SHORTEST && !isLink(first) && !isLink(last) && nearest(key);
        if (found) candidates.push({ start, end: tokens[last].end, ...found });
      }
    }
    candidates.sort((a, b) => Number(b.similarity) - Number(a.similarity) || b.end - b.start - (a.end - a.start));
    for (const candidate of candidates) if (isFree(candidate)) matches.push(candidate);
    return matches.sort((a, b) => a.start - b.start);
  };
}
