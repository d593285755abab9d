import { indexTerms, LONGEST_ACRONYM, type MatcherOptions, type Reading } from './term-index.js';
import { isAcronym, isHyphenated, type Token, tokenize } from './tokens.js';

/** A term found in a text. `start` and `end` are offsets into that text. */
export interface Match<Entry> {
  readonly start: number;
  readonly end: number;
  /** Every entry with this term, in the order given. */
  readonly entries: readonly Entry[];
  /** The number that the text has, where it is not the term's. */
  readonly number?: 'plural' | 'singular';
  /** Below 1, for an approximate match. */
  readonly similarity?: number;
}

/** Finds terms in a text, in order and without overlaps. */
export type Matcher<Entry> = (text: string) => Match<Entry>[];

/** A shorter singular is too often another word: "fall", "fit", "hive". */
const SHORTEST_SINGULAR = 5;

/** Only an acronym has a plural of three letters, and the S of AIDS is no plural. */
const isFalsePlural = (word: string, reading: Reading): boolean =>
  isAcronym(word) ? word.length <= LONGEST_ACRONYM && !word.endsWith('s') : reading.word.length < 3;

/**
 * Builds a function that finds terms as whole words, the longest first and without overlaps. Case, accents, plurals and
 * the choice of hyphen, space or line break do not matter, except that an acronym keeps its case: ALL is not "all".
 */
export function createMatcher<Entry extends { readonly term: string }>(
  entries: Iterable<Entry>,
  options: MatcherOptions = {},
): Matcher<Entry> {
  const { variants = true } = options;
  const { trie, readings, endsTerm, entriesAt } = indexTerms(entries, options);
  // The text in hand, the token that a term starts at, and the longest term so far.
  let [text, tokens, first] = ['', [] as Token[], 0];
  let best: { last: number; changes: number; number: Reading['number']; entries: readonly Entry[] } | undefined;

  function offer(node: number, last: number, changes: number, number: Reading['number']): void {
    if (number === 'singular' && last === first && tokens[first].key.length < SHORTEST_SINGULAR) return;
    if (best && (last < best.last || (last === best.last && changes >= best.changes))) return;
    const found = entriesAt(node, text.slice(tokens[first].start, tokens[last].end));
    if (found.length > 0) best = { last, changes, number, entries: found };
  }

  /** Follows every reading of the tokens from `at`. */
  function follow(node: number, at: number, changes: number, number: Reading['number']): void {
    for (let end = at + 1, form = tokens[at].key; ; form += tokens[end++].key) {
      const choices = readings.get(form);
      for (let i = 0; choices && i < choices.length; i++) {
        const reading = choices[i];
        const child = trie.child(node, reading.label);
        if (child === 0 || (reading.number && isFalsePlural(tokens[at].text, reading))) continue;
        const total = changes + (reading.number ? 1 : 0) + end - at - 1;
        if (endsTerm(child)) offer(child, end - 1, total, reading.number ?? number);
        if (end < tokens.length) follow(child, end, total, reading.number ?? number);
      }
      if (!variants || end === tokens.length || end - at > 2 || !isHyphenated(text, tokens[end - 1], tokens[end]))
        break;
    }
  }

  return (input) => {
    [text, tokens] = [input, tokenize(input)];
    const matches: Match<Entry>[] = [];
    for (first = 0; first < tokens.length; first++) {
      follow(0, first, 0, undefined);
      if (!best) continue;
      const match = { start: tokens[first].start, end: tokens[best.last].end, entries: best.entries };
      matches.push(best.number ? { ...match, number: best.number } : match);
      first = best.last;
      best = undefined;
    }
    [text, tokens] = ['', []];
    return matches;
  };
}
