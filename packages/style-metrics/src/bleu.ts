import { bleuCounts, brevityPenalty, ORDERS } from './bleu-counts.js';
import { checkChoice, corpusScore, itemsOf, type Metric, sentenceScore } from './metric.js';
import type { References, Score } from './score.js';
import { TOKENIZERS, type TokenizerName, trimEnd } from './tokenize.js';

/** Options of {@link bleu}. The defaults are sacrebleu's. */
export interface BleuOptions {
  /** Default `13a`. Use `char` for a language without spaces. */
  readonly tokenize?: TokenizerName;
  readonly lowercase?: boolean;
  /** What an order with no match gets (Chen and Cherry 2014). Default `exp`. `floor` is 0.1, and `add-k` adds 1. */
  readonly smoothing?: 'exp' | 'floor' | 'add-k' | 'none';
  /** Leave out the orders that the output is too short for. Default: true for a sentence, and false for a corpus. */
  readonly effectiveOrder?: boolean;
}

/** BLEU and its parts. The score and the precisions are from 0 to 100. */
export interface BleuScore extends Score {
  readonly precisions: readonly number[];
  readonly brevityPenalty: number;
}

/** sacrebleu's BLEU (Post 2018), as a {@link Metric}. */
export function bleuMetric(options: BleuOptions = {}): Metric<BleuScore> {
  const { tokenize = '13a', lowercase = false, smoothing = 'exp' } = options;
  checkChoice('tokenize', tokenize, Object.keys(TOKENIZERS));
  checkChoice('smoothing', smoothing, ['exp', 'floor', 'add-k', 'none']);
  const tokensOf = (text: string): string[] => TOKENIZERS[tokenize](trimEnd(lowercase ? text.toLowerCase() : text));
  return {
    needsReferences: true,
    better: 'higher',
    count: ({ output, references }) => bleuCounts([output, ...references].map(tokensOf)),
    score(counts, isSentence) {
      const { effectiveOrder = isSentence } = options;
      const precisions: number[] = [];
      for (let n = 0, misses = 0; n < ORDERS; n++) {
        const added = smoothing === 'add-k' && n > 0 ? 1 : 0;
        const [matched, total] = [counts[2 + n] + added, counts[2 + ORDERS + n] + added];
        if (total === 0) break;
        const granted = matched || (smoothing === 'exp' ? 2 ** -++misses : smoothing === 'floor' ? 0.1 : 0);
        precisions.push((100 * granted) / total);
      }
      const isTooShort = precisions.length < ORDERS && !effectiveOrder;
      const penalty = brevityPenalty(counts[0], counts[1]);
      const mean = precisions.reduce((all, precision) => all * (precision / 100), 1) ** (1 / precisions.length);
      const settings = `case:${lowercase ? 'lc' : 'mixed'}|eff:${effectiveOrder ? 'yes' : 'no'}|tok:${tokenize}|smooth:${smoothing}`;
      return {
        score: isTooShort || counts[2] === 0 ? 0 : 100 * penalty * mean,
        signature: `bleu|variant:sacrebleu|${settings}`,
        precisions,
        brevityPenalty: penalty,
        ...(isTooShort && {
          warning: `BLEU is 0 because no output has ${ORDERS} tokens, so there is no ${ORDERS}-gram to match. Use sentence BLEU, effectiveOrder or chrF.`,
        }),
      };
    },
  };
}

/** Corpus BLEU as sacrebleu computes it, from 0 to 100. */
export const bleu = (outputs: readonly string[], references: References, options?: BleuOptions): BleuScore =>
  corpusScore(bleuMetric(options), itemsOf(outputs, undefined, references));

/** The BLEU of one sentence, as sacrebleu's `sentence_bleu` computes it. */
export const sentenceBleu = (output: string, references: readonly string[], options?: BleuOptions): BleuScore =>
  sentenceScore(bleuMetric(options), { output, references });
