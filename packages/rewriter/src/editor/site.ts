import type { Span } from '@kba/style-metrics';

/** A place in a block of text, with what stands around it in its sentence. */
export interface Site extends Span {
  readonly text: string;
  readonly before: string;
  readonly after: string;
  /** The words and marks around it in lower case, nearest first. */
  readonly previous: readonly string[];
  readonly next: readonly string[];
  readonly opensSentence: boolean;
}

const NEARBY = 120;
const WORD = /[\p{L}\p{N}]+(?:(?:['’‐‑-]|(?<=\d)[.,](?=\d))[\p{L}\p{N}]+)*|\S/gu;
// A stop ends a sentence unless it is that of "b.i.d." or "Dr.", or a small letter follows.
const SENTENCE_END = /(?<!\.\p{L}|\b(?:Dr|Mrs?|Ms|[Pp]t|vs|al|approx))[.!?](?=\s+[^\s\p{Ll}]|\s*$)/gu;

// The A of "vitamin A" is no article.
const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<=\p{Ll} )A(?!\p{L})/gu, 'α')
    .toLowerCase()
    .match(WORD) ?? [];

/** Looks around a stretch of a block. */
export function siteAt(block: string, { start, end }: Span): Site {
  const from = Math.max(0, start - NEARBY);
  const earlier = block.slice(from, start + 1);
  const stop =
    /[.!?]\s/.test(earlier) && [...earlier.matchAll(SENTENCE_END)].findLast(({ index }) => from + index < start);
  const before = block.slice(stop ? from + stop.index + 1 : from, start);
  const rest = block.slice(end, end + NEARBY);
  const length = rest.search(SENTENCE_END);
  const after = length < 0 ? rest : rest.slice(0, length + 1);
  const previous = wordsOf(before).reverse();
  return {
    start,
    end,
    text: block.slice(start, end),
    before,
    after,
    previous,
    next: wordsOf(after),
    opensSentence: !/[\p{L}\p{N}]/u.test(before),
  };
}

/** The offset at which the `count` words before a site start. */
export function startOfPrevious(site: Site, count: number): number {
  const word = count > 0 ? [...site.before.matchAll(WORD)].at(-count) : undefined;
  return word ? site.start - site.before.length + word.index : site.start;
}

/** The offset at which the `count` words after a site end. */
export function endOfNext(site: Site, count: number): number {
  const word = [...site.after.matchAll(WORD)][count - 1];
  return word ? site.end + word.index + word[0].length : site.end;
}
