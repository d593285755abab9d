import { NgramTable } from './ngram-table.js';
import type { Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

/** What a language model holds for one order. */
export interface OrderSummary {
  readonly ngrams: number;
  /** What is taken from counts of 1, of 2, and of 3 or more. */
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

/** Perplexity with unknown words counted (`score`) and without them. */
export interface PerplexityScore extends Score {
  readonly withoutUnknown: number;
  /** Sentence ends are tokens too. */
  readonly tokens: number;
  readonly unknown: number;
}

interface Counts {
  readonly table: NgramTable;
  readonly counts: number[];
}

const [UNKNOWN, START, END] = [0, 1, 2];

/** Counts as in Heafield et al. 2013, §3.2: below the top order, an n-gram counts once for each word that precedes it. */
function adjustedCounts(corpus: Iterable<string>, order: number, idOf: (word: string) => number): Counts[] {
  const levels = Array.from({ length: order }, (): Counts => ({ table: new NgramTable(), counts: [] }));
  for (const word of [UNKNOWN, START, END]) levels[0].counts[levels[0].table.add(0, word)] = 0;
  for (const sentence of corpus) {
    let contexts = [0, START]; // contexts[n] is the n-gram that ends before the next word.
    for (const word of [...splitOnSpaces(sentence).map(idOf), END]) {
      const ending = [0];
      const top = Math.min(order, contexts.length) - 1;
      for (let n = 0; n <= top; n++) {
        const { table, counts } = levels[n];
        const id = table.add(contexts[n], word);
        if (id === counts.length) {
          counts.push(0);
          if (n > 0) levels[n - 1].counts[ending[n]]++;
        }
        ending.push(id);
      }
      // Nothing precedes the longest n-gram: it has the top order, or it opens the sentence. So it keeps its true count.
      levels[top].counts[ending[top + 1]]++;
      contexts = ending;
    }
  }
  return levels;
}

/** Chen and Goodman 1998, eq. 26. */
function summarize(counts: readonly number[]): OrderSummary {
  const having = [0, 0, 0, 0, 0];
  for (const count of counts) if (count <= 4) having[count]++;
  const y = having[1] / (having[1] + 2 * having[2]);
  const estimates = [1, 2, 3].map((count) => count - ((count + 1) * y * having[count + 1]) / having[count]);
  const fallback = !estimates.every((discount, i) => discount > 0 && discount <= i + 1);
  return { ngrams: counts.length, discounts: fallback ? [0.5, 1, 1.5] : estimates, fallback };
}

/** Trains an interpolated, modified Kneser-Ney model on whitespace tokens, as KenLM's `lmplz` does. Default order 5. */
export function trainLanguageModel(corpus: Iterable<string>, { order = 5 }: { order?: number } = {}): LanguageModel {
  if (!Number.isInteger(order) || order < 1)
    throw new RangeError(`order is ${order}, but it must be a whole number from 1.`);
  const ids = new Map<string, number>();
  const counted = adjustedCounts(corpus, order, (word) => ids.get(word) ?? ids.set(word, ids.size + 3).size + 2);
  if (ids.size === 0) throw new RangeError('A language model needs a corpus with some words in it.');

  const levels = counted.map(({ table, counts }, n) => {
    const summary = summarize(counts);
    const discount = (count: number): number => (count === 0 ? 0 : summary.discounts[Math.min(count, 3) - 1]);
    // For each context: the count of all that follows it, and how much of that the discounts set free.
    const totals = new Float64Array(n === 0 ? 1 : counted[n - 1].table.size);
    const freed = new Float64Array(totals.length);
    for (const [id, count] of counts.entries()) {
      totals[table.contexts[id]] += count;
      freed[table.contexts[id]] += discount(count);
    }
    return { table, counts, summary, discount, totals, freed };
  });

  return {
    orders: levels.map(({ summary }) => summary),
    probabilities(sentence) {
      let contexts = [0, START];
      return [...splitOnSpaces(sentence).map((word) => ids.get(word) ?? UNKNOWN), END].map((word) => {
        const ending = [0];
        let probability = 1 / (ids.size + 2); // Uniform over the words, the end and the unknown word.
        for (let n = 0; n < Math.min(order, contexts.length); n++) {
          const { table, counts, discount, totals, freed } = levels[n];
          const id = table.find(contexts[n], word);
          const count = id < 0 ? 0 : counts[id];
          if (id >= 0) ending.push(id);
          if (totals[contexts[n]] === 0) break;
          probability = (count - discount(count) + freed[contexts[n]] * probability) / totals[contexts[n]];
        }
        contexts = ending;
        return { probability, known: word !== UNKNOWN };
      });
    },
  };
}

/** The perplexity of some sentences together. Lower is more like the model's corpus. */
export function perplexity(outputs: readonly string[], model: LanguageModel): PerplexityScore {
  const all = outputs.flatMap((output) => model.probabilities(output));
  const known = all.filter((token) => token.known);
  const of = (tokens: typeof all): number =>
    Math.exp(-tokens.reduce((total, { probability }) => total + Math.log(probability), 0) / tokens.length);
  return {
    score: of(all),
    signature: `perplexity|smooth:modified-kneser-ney|order:${model.orders.length}|tok:space|unknown:counted`,
    withoutUnknown: of(known),
    tokens: all.length,
    unknown: all.length - known.length,
  };
}
