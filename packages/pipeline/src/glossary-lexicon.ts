import { medicalGlossary } from '@kba/rewriter';
import type { LexiconEntry } from '@kba/umls-graph';

const withoutArticle = (phrase: string): string => phrase.replace(/^an? /, '');

/**
 * The medical glossary as a lexicon. A graph swaps a term wherever it stands, so this has only the entries whose plain
 * phrase can always take the term's place: no definitions, no senses that need a context, and no phrases that move.
 */
export function glossaryLexicon(): LexiconEntry[] {
  return medicalGlossary().flatMap(({ term, plain, use = 'replace', grammar, context }): LexiconEntry[] => {
    if (!['replace', 'explain', 'simplify'].includes(use) || context || grammar === 'trailing' || term.includes('#'))
      return [];
    // Spellings that share a plain phrase need not mean the same, as two kinds of water pill do not.
    return term
      .split('|')
      .map(withoutArticle)
      .flatMap((spelling): LexiconEntry[] => [
        { concept: `glossary:${spelling}`, term: spelling, style: 'expert' },
        { concept: `glossary:${spelling}`, term: withoutArticle(plain), style: 'lay' },
      ]);
  });
}
