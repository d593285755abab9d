import { syllable } from 'syllable';
import { corpusScore, itemsOf, type Metric } from './metric.js';
import type { Score } from './score.js';

const WORD = /[\p{L}\p{N}]+(?:['’.,]\p{N}+|['’.]\p{L}+)*/gu;
// A stop that is not an abbreviation's, a blank line, or the start of a list item, table row or heading.
const SENTENCE_END = /(?<!\.\p{L}|\b(?:Dr|Mrs?|Ms|vs|al))[.!?]+["'”)]*\s|\n(?=\s*(?:\n|[-*•|#]|\d+[.)]\s))/u;

/** The syllables of an English word. A number has one, and a mark has none. */
export function countSyllables(word: string): number {
  return /[\p{L}\p{N}]/u.test(word) ? Math.max(1, syllable(word)) : 0;
}

/** The Flesch-Kincaid grade, as a {@link Metric}. */
export const fleschKincaidMetric = (): Metric => ({
  needsReferences: false,
  count({ output }) {
    const sentences = output.split(SENTENCE_END).map((sentence): string[] => sentence.match(WORD) ?? []);
    const words = sentences.flat();
    const syllables = words.reduce((total, word) => total + countSyllables(word), 0);
    return [sentences.filter(({ length }) => length > 0).length, words.length, syllables];
  },
  score: ([sentences, words, syllables]) => ({
    score: words === 0 ? 0 : 0.39 * (words / sentences) + (11.8 * syllables) / words - 15.59,
    signature: 'fkgl|syllables:rules|marks:ignored',
  }),
});

/**
 * The Flesch-Kincaid grade of some texts taken together (Kincaid et al. 1975): the US school year that they suit. It
 * sees only the lengths of words and sentences, so explaining a term in a bracket can raise it. With no words it is 0.
 */
export const fleschKincaid = (texts: readonly string[]): Score => corpusScore(fleschKincaidMetric(), itemsOf(texts));
