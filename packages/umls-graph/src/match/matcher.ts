import { pluralsOf, singularsOf } from './number.js';
import { closeHyphens, isAcronym, isHyphenated, type Token, tokenize } from './tokens.js';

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

/** Options of {@link createMatcher}. */
export interface MatcherOptions {
  /** Finds "seizures" for "seizure" and the reverse, and "nonproductive" for "non-productive". Default true. */
  readonly variants?: boolean;
  /** Where an acronym must have its case: `always`, the default, or only when it is a term `alone`. */
  readonly acronymCase?: 'always' | 'alone';
}

interface Ending<Entry> {
  readonly entry: Entry;
  /** The spellings that the text must have. */
  readonly acronyms: readonly string[];
}

interface Node<Entry> {
  children?: Map<string, Node<Entry>>;
  endings?: Ending<Entry>[];
}

/** A word of the terms that a word of a text may stand for. */
interface Reading {
  readonly word: string;
  readonly number?: Match<unknown>['number'];
}

/** Longer than this, a word in capitals is only shouted, as some sources of UMLS do. */
const LONGEST_ACRONYM = 6;
/** A shorter singular is too often another word: "fall", "fit", "hive". */
const SHORTEST_SINGULAR = 5;
const NONE: readonly string[] = [];

function acronymsOf(
  term: string,
  tokens: readonly Token[],
  { acronymCase = 'always' }: MatcherOptions,
): readonly string[] {
  if (tokens.length > 1 && (acronymCase === 'alone' || term === term.toUpperCase())) return NONE;
  const found = tokens
    .map(({ text }) => text)
    .filter((word) => isAcronym(word) && (word.length <= LONGEST_ACRONYM || word !== word.toUpperCase()));
  return found.length > 0 ? found : NONE;
}

/**
 * Builds a function that finds terms as whole words, the longest first and without overlaps. Case, accents, plurals and
 * the choice of hyphen, space or line break do not matter, except that an acronym keeps its case: ALL is not "all".
 */
export function createMatcher<Entry extends { readonly term: string }>(
  entries: Iterable<Entry>,
  options: MatcherOptions = {},
): Matcher<Entry> {
  const { variants = true } = options;
  const root: Node<Entry> = {};
  const readings = new Map<string, Reading[]>();
  const learn = (form: string, reading: Reading): void =>
    void readings.set(form, [...(readings.get(form) ?? []), reading]);

  function add(entry: Entry, tokens: readonly Token[]): void {
    let node = root;
    for (const { key } of tokens) {
      node.children ??= new Map();
      const child = node.children.get(key) ?? {};
      node.children.set(key, child);
      node = child;
      if (readings.get(key)?.[0].word === key) continue;
      readings.set(key, [{ word: key }, ...(readings.get(key) ?? [])]);
      if (!variants) continue;
      for (const form of pluralsOf(key)) learn(form, { word: key, number: 'plural' });
      for (const form of singularsOf(key)) learn(form, { word: key, number: 'singular' });
    }
    node.endings ??= [];
    node.endings.push({ entry, acronyms: acronymsOf(entry.term, tokens, options) });
  }

  for (const entry of entries) {
    add(entry, tokenize(entry.term));
    const closed = variants ? closeHyphens(entry.term) : entry.term;
    if (closed !== entry.term) add(entry, tokenize(closed));
  }

  return (text) => {
    const tokens = tokenize(text);
    let best: { last: number; changes: number; number?: Reading['number']; entries: Entry[] } | undefined;

    /** Follows every reading of the tokens from `at`, for a term that starts at `first`. */
    function follow(node: Node<Entry>, first: number, at: number, changes: number, number?: Reading['number']): void {
      const last = at - 1;
      const isTooShort = number === 'singular' && last === first && tokens[first].key.length < SHORTEST_SINGULAR;
      if (
        node.endings &&
        at > first &&
        !isTooShort &&
        (!best || last > best.last || (last === best.last && changes < best.changes))
      ) {
        const written = text.slice(tokens[first].start, tokens[last].end);
        const isSpelled = (acronym: string): boolean =>
          written.includes(acronym) || closeHyphens(written).includes(acronym);
        const fitting = node.endings.filter(({ acronyms }) => acronyms.every(isSpelled));
        if (fitting.length > 0)
          best = { last, changes, number, entries: [...new Set(fitting.map(({ entry }) => entry))] };
      }
      if (!node.children || at === tokens.length) return;
      const { key, text: word } = tokens[at];
      for (let end = at + 1, form = key; ; form += tokens[end++].key) {
        for (const reading of readings.get(form) ?? []) {
          const child = node.children.get(reading.word);
          // Only an acronym has a plural of three letters, and the S of AIDS is no plural.
          const isFalsePlural =
            reading.number &&
            (isAcronym(word) ? word.length <= LONGEST_ACRONYM && !word.endsWith('s') : reading.word.length < 3);
          if (child && !isFalsePlural)
            follow(child, first, end, changes + (reading.number ? 1 : 0) + end - at - 1, reading.number ?? number);
        }
        if (!variants || end - at > 2 || !isHyphenated(text, tokens[end - 1], tokens[end])) break;
      }
    }

    const matches: Match<Entry>[] = [];
    for (let i = 0; i < tokens.length; i++) {
      follow(root, i, i, 0);
      if (!best) continue;
      matches.push({
        start: tokens[i].start,
        end: tokens[best.last].end,
        entries: best.entries,
        ...(best.number && { number: best.number }),
      });
      i = best.last;
      best = undefined;
    }
    return matches;
  };
}
