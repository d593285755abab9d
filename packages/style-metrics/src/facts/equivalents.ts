import { placeIn } from './pair-facts.js';
import type { Passage } from './passage.js';
import { type Problem, problem } from './problem.js';
import { readWords, type Word } from './words.js';

/** Pairs of a term and a plainer phrase that means the same. */
export type Equivalents = Iterable<readonly [term: string, meaning: string]>;

/** Builds a function that marks each term in a text with its meanings. The longest term wins. */
export function createTermMarker(equivalents: Equivalents): (words: Word[]) => Word[] {
  const meanings = new Map<string, { text: string; acronym?: string; words?: Word[] }[]>();
  for (const [term, text] of equivalents) {
    const words = readWords(term).filter(({ key }) => key !== '.');
    if (words.length === 0) continue;
    const key = words.map((word) => word.key).join(' ');
    const acronym = words.length === 1 && /.\p{Lu}/u.test(term) ? words[0].text : undefined;
    const known = meanings.get(key) ?? [];
    if (!known.some((meaning) => meaning.text === text)) meanings.set(key, [...known, { text, acronym }]);
    // The start of a term is a key with no meanings, which tells the search to go on.
    for (const { index } of key.matchAll(/ /g))
      meanings.set(key.slice(0, index), meanings.get(key.slice(0, index)) ?? []);
  }

  function termAt(words: readonly Word[], from: number): Word['term'] {
    let term: Word['term'];
    for (let [length, key] = [1, words[from].key]; meanings.has(key); key += ` ${words[from + length++]?.key}`) {
      const found = meanings.get(key)?.filter(({ acronym }) => !acronym || acronym === words[from].text) ?? [];
      for (const meaning of found) meaning.words ??= readWords(meaning.text);
      if (found.length > 0) term = { length, meanings: found.map((meaning) => meaning.words as Word[]) };
    }
    return term;
  }

  return (words) => {
    let end = 0;
    return words.map((word, i) => {
      const term = i < end ? undefined : termAt(words, i);
      if (!term) return word;
      end = i + term.length;
      return { ...word, term };
    });
  };
}

const plainOf = (phrase: string): string =>
  phrase
    .toLowerCase()
    .replace(/^(?:an?|the) /, '')
    .replace(/[^\p{L}\d]+/gu, ' ');

/**
 * Builds the comparison that finds a term in whose place stands another term, or another's meaning: "hair loss" for
 * "dysphagia". It leaves out meanings of one word, which have too many synonyms.
 */
export function createTermComparison(equivalents: Equivalents): (passages: readonly [Passage, Passage]) => Problem[] {
  const phrases = new Set(Array.from(equivalents, ([, meaning]) => plainOf(meaning)));
  const rootsOf = (passage: Passage, from: number, to: number): string[] =>
    passage.words.slice(from, to).flatMap((_, i) => passage.stemsAt(from + i).map((stem) => stem.slice(0, 4)));
  return ([source, output]) =>
    source.terms.flatMap((from) => {
      const { length, meanings } = source.words[from].term as NonNullable<Word['term']>;
      const roots = rootsOf(source, from, from + length);
      if (meanings.length > 1 || roots.length < length + 2 || output.keys.includes(` ${source.words[from].key} `))
        return [];
      const term = source.fact(from, from + length, '');
      const place = placeIn(source, term, output, 6);
      if (!place || place.to === place.from) return [];
      const first = place.from + Number(/^an?$/.test(output.words[place.from].key) && place.to > place.from + 1);
      const others = rootsOf(output, first, place.to);
      const isKnown =
        output.words[first].term?.length === place.to - first ||
        phrases.has(
          output
            .after(first, place.to - first)
            .replace('¶', '')
            .trim(),
        );
      const isUnrelated = others.length > 1 && !others.some((root) => roots.includes(root));
      return isKnown && isUnrelated ? problem('name', 'error', term, output.fact(first, place.to, '')) : [];
    });
}
