import { bleuCounts, brevityPenalty, ORDERS } from './bleu-counts.js';
import { corpusScore, itemsOf, type Metric, ratio, sentenceScore } from './metric.js';
import type { References, Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

/** NLTK's BLEU, as a {@link Metric}. With `against: 'source'` it is the content score of Xu et al. 2022. */
export function nltkBleuMetric({ against = 'references' }: { against?: 'references' | 'source' } = {}): Metric {
  const ofSource = against === 'source';
  return {
    needsReferences: !ofSource,
    better: ofSource ? undefined : 'higher',
    // NLTK counts one n-gram even for a sentence that is too short to have any.
    count: ({ source, output, references }) =>
      bleuCounts([output, ...(ofSource ? [source] : references)].map(splitOnSpaces)).map((count, i) =>
        i < 2 + ORDERS ? count : count || 1,
      ),
    score(counts) {
      const product = counts
        .slice(2, 2 + ORDERS)
        .reduce((all, matched, n) => all * ratio(matched, counts[2 + ORDERS + n]), 1);
      return {
        score: 100 * brevityPenalty(counts[0], counts[1]) * product ** (1 / ORDERS),
        signature: `bleu|variant:nltk|case:mixed|tok:space|smooth:none${ofSource ? '|against:source' : ''}`,
      };
    },
  };
}

/**
 * Corpus BLEU (Papineni et al. 2002) as NLTK computes it, from 0 to 100: on whitespace tokens, with no smoothing. With
 * each source as the only reference, it is the content score of Xu et al. 2022.
 */
export const nltkBleu = (outputs: readonly string[], references: References): Score =>
  corpusScore(nltkBleuMetric(), itemsOf(outputs, undefined, references));

/** The same for one sentence. It is 0 unless some 4-gram matches. */
export const sentenceNltkBleu = (output: string, references: readonly string[]): Score =>
  sentenceScore(nltkBleuMetric(), { output, references });
