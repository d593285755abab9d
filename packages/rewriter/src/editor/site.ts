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

const NEARBY = 20;
const WORD = /[\p{L}\p{N}]+(?:(?:['’‐‑-]|(?<=\d)[.,](?=\d))[\p{L}\p{N}]+)*|\S/gu;
/** A stop ends a sentence unless it is that of "b.i.d." or "Dr.", or a small letter follows. */
const SENTENCE_END = /(?<!\.\p{L}|\b(?:Dr|Mrs?|Ms|[Pp]t|vs|al|approx))[.!?](?=\s+[^\s\p{Ll}]|\s*$)/uy;

/** Splits a block into words once, and gives a function that looks around a stretch of it. */
export function createSiteFinder(block: string): (span: Span) => Site {
  const [words, starts, ends, stops] = [[] as string[], [] as number[], [] as number[], new Set<number>()];
  for (let match = WORD.exec(block); match; match = WORD.exec(block)) {
    const { 0: word, index } = match;
    SENTENCE_END.lastIndex = index;
    if ('.!?'.includes(word) && SENTENCE_END.test(block)) stops.add(words.length);
    // The A of "vitamin A" is no article.
    words.push(word === 'A' && /\p{Ll} $/u.test(block.slice(Math.max(0, index - 2), index)) ? 'α' : word.toLowerCase());
    starts.push(index);
    ends.push(index + word.length);
  }
  /** The first word that starts at an offset or later. */
  function wordFrom(offset: number): number {
    let [low, high] = [0, words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  return ({ start, end }) => {
    const [first, following] = [wordFrom(start), wordFrom(end)];
    let [from, to] = [first, following];
    while (from > 0 && first - from < NEARBY && !stops.has(from - 1)) from--;
    while (to < words.length && to - following < NEARBY && (to === following || !stops.has(to - 1))) to++;
    const before = block.slice(from < first ? starts[from] : start, start);
    // The term may end inside a word, as before "'s".
    const rest = ends[following - 1] > end ? [block.slice(end, ends[following - 1])] : [];
    return {
      start,
      end,
      text: block.slice(start, end),
      before,
      after: block.slice(end, Math.max(end, ends[to - 1] ?? end)),
      previous: words.slice(from, first).reverse(),
      next: rest.concat(words.slice(following, to)),
      opensSentence: !/[\p{L}\p{N}]/u.test(before),
    };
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
