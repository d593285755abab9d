import { isAcronym, type Token, tokenize } from './tokens.js';

/** A term found in a text. `start` and `end` are offsets into that text. */
export interface Match<Entry> {
  readonly start: number;
  readonly end: number;
  /** Every entry with this term, in the order given. */
  readonly entries: readonly Entry[];
}

interface Node<Entry> {
  children?: Map<string, Node<Entry>>;
  /** `acronym` is the spelling that the text must have, for a term that is nothing but an acronym. */
  ends?: { entry: Entry; acronym: string | undefined }[];
}

/**
 * Builds a function that finds terms as whole words, the longest first and without overlaps. Case, accents, and the
 * choice of hyphen, space or line break do not matter, except that a lone acronym keeps its case: ALL is not "all".
 */
export function createMatcher<Entry extends { readonly term: string }>(
  entries: Iterable<Entry>,
): (text: string) => Match<Entry>[] {
  const root: Node<Entry> = {};
  for (const entry of entries) {
    const tokens = tokenize(entry.term);
    let node = root;
    for (const { key } of tokens) {
      node.children ??= new Map();
      const child = node.children.get(key) ?? {};
      node.children.set(key, child);
      node = child;
    }
    node.ends ??= [];
    node.ends.push({ entry, acronym: tokens.length === 1 && isAcronym(tokens[0].text) ? tokens[0].text : undefined });
  }

  function longestAt(tokens: readonly Token[], first: number): Match<Entry> | undefined {
    if (!root.children?.has(tokens[first].key)) return undefined;
    let longest: Match<Entry> | undefined;
    let node: Node<Entry> | undefined = root;
    for (let i = first; node && i < tokens.length; i++) {
      node = node.children?.get(tokens[i].key);
      const ends = node?.ends?.filter(({ acronym }) => acronym === undefined || acronym === tokens[i].text);
      if (ends?.length)
        longest = { start: tokens[first].start, end: tokens[i].end, entries: ends.map(({ entry }) => entry) };
    }
    return longest;
  }

  return (text) => {
    const tokens = tokenize(text);
    const matches: Match<Entry>[] = [];
    for (let [i, end] = [0, 0]; i < tokens.length; i++) {
      const match = tokens[i].start >= end ? longestAt(tokens, i) : undefined;
      if (!match) continue;
      matches.push(match);
      end = match.end;
    }
    return matches;
  };
}
