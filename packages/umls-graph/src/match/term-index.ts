import { pluralsOf, singularsOf } from './number.js';
import { closeHyphens, isAcronym, tokenize } from './tokens.js';
import { createTrie, type Trie } from './trie.js';

/** Options of `createMatcher`. */
export interface MatcherOptions {
  /** Finds "seizures" for "seizure" and the reverse, and "nonproductive" for "non-productive". Default true. */
  readonly variants?: boolean;
  /** Where an acronym must have its case: `always`, the default, or only when it is a term `alone`. */
  readonly acronymCase?: 'always' | 'alone';
}

/** A word of the terms that a word of a text may stand for. */
export interface Reading {
  readonly word: string;
  /** The word's label in the trie. */
  readonly label: number;
  readonly number: 'plural' | 'singular' | undefined;
}

/** Terms, as paths of words through a trie. */
export interface TermIndex<Entry> {
  readonly trie: Trie;
  /** By a word's key. The word itself comes first. */
  readonly readings: ReadonlyMap<string, readonly Reading[]>;
  endsTerm(node: number): boolean;
  /** The entries that end at a node and whose acronyms the text has. The same entries come in the same array. */
  entriesAt(node: number, written: string): readonly Entry[];
}

/** Longer than this, a word in capitals is only shouted, as some sources of UMLS do. */
export const LONGEST_ACRONYM = 6;

/** The spellings that a text must have. */
function acronymsOf(term: string, { acronymCase = 'always' }: MatcherOptions): string[] {
  const words = tokenize(term).map(({ text }) => text);
  if (words.length > 1 && (acronymCase === 'alone' || term === term.toUpperCase())) return [];
  return words.filter((word) => isAcronym(word) && (word.length <= LONGEST_ACRONYM || word !== word.toUpperCase()));
}

/** Indexes entries by their terms. */
export function indexTerms<Entry extends { readonly term: string }>(
  entries: Iterable<Entry>,
  options: MatcherOptions,
): TermIndex<Entry> {
  const { variants = true } = options;
  const [trie, readings] = [createTrie(), new Map<string, Reading[]>()];
  // The endings of a node are a linked list, from its last to its first. Ending 0 stands for none.
  const [lastEnding, earlier, entryOf, termOf] = [[0], [0], new Array<Entry>(1), ['']];
  let labels = 0;

  function labelOf(word: string): number {
    const known = readings.get(word) ?? [];
    if (known[0]?.word === word) return known[0].label;
    const label = labels++;
    readings.set(word, [{ word, label, number: undefined }, ...known]);
    const learn = (form: string, number: Reading['number']): void =>
      void readings.set(form, [...(readings.get(form) ?? []), { word, label, number }]);
    if (variants) for (const form of pluralsOf(word)) learn(form, 'plural');
    if (variants) for (const form of singularsOf(word)) learn(form, 'singular');
    return label;
  }

  function add(entry: Entry, term: string): void {
    let node = 0;
    for (const { key } of tokenize(term)) {
      node = trie.extend(node, labelOf(key));
      if (node === lastEnding.length) lastEnding.push(0);
    }
    if (node === 0) return;
    entryOf.push(entry);
    termOf.push(term);
    lastEnding[node] = earlier.push(lastEnding[node]) - 1;
  }

  for (const entry of entries) {
    add(entry, entry.term);
    const closed = variants ? closeHyphens(entry.term) : entry.term;
    if (closed !== entry.term) add(entry, closed);
  }

  // Thousands of entries may share a term, so each answer is kept: by node, and by the acronyms that the text had.
  const [acronymsAt, answers] = [new Map<number, string[]>(), new Map<number | string, readonly Entry[]>()];
  function entriesAt(node: number, written: string): readonly Entry[] {
    const isSpelled = (word: string): boolean => written.includes(word) || closeHyphens(written).includes(word);
    const keyOf = (acronyms?: string[]): number | string =>
      acronyms ? [node, ...acronyms.filter(isSpelled)].join() : node;
    const known = answers.get(keyOf(acronymsAt.get(node)));
    if (known) return known;
    const endings: { entry: Entry; acronyms: string[] }[] = [];
    for (let at = lastEnding[node]; at !== 0; at = earlier[at])
      endings.push({ entry: entryOf[at], acronyms: acronymsOf(termOf[at], options) });
    const all = new Set(endings.flatMap(({ acronyms }) => acronyms));
    if (all.size > 0) acronymsAt.set(node, [...all]);
    const fitting = endings.reverse().filter(({ acronyms }) => acronyms.every(isSpelled));
    const answer = [...new Set(fitting.map(({ entry }) => entry))];
    answers.set(keyOf(acronymsAt.get(node)), answer);
    return answer;
  }

  return { trie, readings, endsTerm: (node) => lastEnding[node] !== 0, entriesAt };
}
