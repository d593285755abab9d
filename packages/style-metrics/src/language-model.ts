import { corpusScore, itemsOf, type Metric } from './metric.js';
import type { NgramTable } from './ngram-table.js';
import type { Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

/** What a language model holds for one order. */
export interface OrderSummary {
  readonly ngrams: number;
  /** What is taken from counts of 1, of 2, and of 3 or more. An ARPA file does not say. */
  readonly discounts: readonly number[];
  /** Whether the corpus was too small to estimate the discounts, so that 0.5, 1 and 1.5 are used. */
  readonly fallback: boolean;
}

/** An n-gram language model. */
export interface LanguageModel {
  /** From unigrams up. */
  readonly orders: readonly OrderSummary[];
  /** The probability of each whitespace token of a sentence, and then of its end. */
  probabilities(sentence: string): { probability: number; known: boolean }[];
}

/** The n-grams of one order, each with its probability, and its back-off weight as a context. */
export interface Level {
  readonly table: NgramTable;
  /** NaN for an n-gram that is only a context. */
  readonly probabilities: ArrayLike<number>;
  readonly backoffs: ArrayLike<number>;
}

/** A model in back-off form, which is what an ARPA file holds. */
export interface BackoffModel extends LanguageModel {
  /** Each word's number. The first three are {@link MARKERS}. */
  readonly words: ReadonlyMap<string, number>;
  readonly levels: readonly Level[];
}

/** Perplexity with unknown words counted (`score`) and without them. */
export interface PerplexityScore extends Score {
  readonly withoutUnknown: number;
  /** Sentence ends are tokens too. */
  readonly tokens: number;
  readonly unknown: number;
}

/** The names of the unknown word, and of a sentence's start and end. */
export const MARKERS = ['<unk>', '<s>', '</s>'];
export const [UNKNOWN, START, END] = [0, 1, 2];

/** A vocabulary that holds the markers. */
export const startVocabulary = (): Map<string, number> => new Map(MARKERS.map((marker, id) => [marker, id]));

/** A model that takes each word's longest n-gram, times the back-off weights of the longer contexts. */
export function backoffModel(
  words: BackoffModel['words'],
  levels: readonly Level[],
  orders: readonly OrderSummary[],
): BackoffModel {
  const idOf = (word: string): number => ((words.get(word) ?? UNKNOWN) > END ? (words.get(word) as number) : UNKNOWN);
  return {
    words,
    levels,
    orders,
    probabilities(sentence) {
      let contexts = [0, START]; // contexts[n] is the n-gram that ends before the next word, or -1.
      return [...splitOnSpaces(sentence).map(idOf), END].map((word) => {
        const ending = [0];
        let probability = 0;
        for (let n = 0; n < Math.min(levels.length, contexts.length); n++) {
          const id = contexts[n] < 0 ? -1 : levels[n].table.find(contexts[n], word);
          ending.push(id);
          if (id >= 0 && !Number.isNaN(levels[n].probabilities[id])) probability = levels[n].probabilities[id];
          else if (n > 0 && contexts[n] >= 0) probability *= levels[n - 1].backoffs[contexts[n]];
        }
        contexts = ending;
        return { probability, known: word !== UNKNOWN };
      });
    },
  };
}

/** Perplexity, as a {@link Metric}. */
export function perplexityMetric(model: LanguageModel): Metric<PerplexityScore> {
  const smoothing = model.orders[0].discounts.length > 0 ? 'modified-kneser-ney' : 'arpa';
  const signature = `perplexity|smooth:${smoothing}|order:${model.orders.length}|tok:space|unknown:counted`;
  return {
    needsReferences: false,
    better: 'lower',
    count({ output }) {
      const all = model.probabilities(output);
      return [all, all.filter(({ known }) => known)].flatMap((tokens) => [
        tokens.reduce((total, { probability }) => total - Math.log(probability), 0),
        tokens.length,
      ]);
    },
    score: ([loss, tokens, knownLoss, known]) => ({
      score: Math.exp(loss / tokens),
      signature,
      withoutUnknown: Math.exp(knownLoss / known),
      tokens,
      unknown: tokens - known,
    }),
  };
}

/** The perplexity of some sentences together. Lower is more like the model's corpus. */
export const perplexity = (outputs: readonly string[], model: LanguageModel): PerplexityScore =>
  corpusScore(perplexityMetric(model), itemsOf(outputs));
