import { isAcronym } from '../match/tokens.js';

const WORD = /\p{L}[\p{L}\p{N}]*/gu;

/**
 * Gives a lexicon's terms as they are written inside a sentence. Many lexicons give every term a capital, and then only
 * acronyms and names keep theirs. A name has "'s" after it, or a capital inside some term that is otherwise lower case.
 */
export function createSpeller(terms: readonly string[]): (term: string) => string {
  if (terms.filter((term) => /^\p{Lu}/u.test(term)).length <= terms.length / 3) return (term) => term;
  const [names, ordinary] = [new Set<string>(), new Set<string>()];
  for (const term of terms) {
    const words = term.match(WORD) ?? [];
    const isSentenceCase = words.some((word) => word.length > 4 && word === word.toLowerCase());
    for (const [i, word] of words.entries()) {
      if (word === word.toLowerCase()) ordinary.add(word);
      else if ((i > 0 && isSentenceCase) || term.includes(`${word}'s`)) names.add(word);
    }
  }
  return (term) => {
    const isShouted = term === term.toUpperCase() && /\p{L}{7}|\p{L}{4} \p{L}{4}/u.test(term);
    return term.replace(WORD, (word, at: number) => {
      const keepsCase =
        (word.length === 1 && (at > 0 || word !== 'A')) ||
        (isAcronym(word) && !isShouted) ||
        (names.has(word) && !ordinary.has(word.toLowerCase()));
      return keepsCase ? word : word.toLowerCase();
    });
  };
}
