import {
  type BackoffModel,
  backoffModel,
  END,
  type Level,
  MARKERS,
  type OrderSummary,
  START,
  startVocabulary,
  UNKNOWN,
} from './language-model.js';
import { checkWhole } from './metric.js';
import { NgramTable } from './ngram-table.js';
import { splitOnSpaces } from './tokenize.js';

interface Counts {
  readonly table: NgramTable;
  readonly counts: number[];
  /** For each n-gram, the number of the one without its first word. */
  readonly suffixes: number[];
}

/** Counts as in Heafield et al. 2013, §3.2: below the top order, an n-gram counts once for each word that precedes it. */
function adjustedCounts(corpus: Iterable<string>, order: number, idOf: (word: string) => number): Counts[] {
  const levels = Array.from({ length: order }, (): Counts => ({ table: new NgramTable(), counts: [], suffixes: [] }));
  for (const word of [UNKNOWN, START, END]) {
    levels[0].counts[levels[0].table.add(0, word)] = 0;
    levels[0].suffixes.push(0);
  }
  for (const sentence of corpus) {
    let contexts = [0, START]; // contexts[n] is the n-gram that ends before the next word.
    for (const word of [
      ...splitOnSpaces(sentence)
        .map(idOf)
        .filter((id) => id >= MARKERS.length),
      END,
    ]) {
      const ending = [0];
      const top = Math.min(order, contexts.length) - 1;
      for (let n = 0; n <= top; n++) {
        const { table, counts, suffixes } = levels[n];
        const id = table.add(contexts[n], word);
        if (id === counts.length) {
          counts.push(0);
          suffixes[id] = ending[n];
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

/**
 * Trains an interpolated, modified Kneser-Ney model on whitespace tokens, as KenLM's `lmplz` does. Default order 5. The
 * words `<s>`, `</s>` and `<unk>` are skipped.
 */
export function trainLanguageModel(corpus: Iterable<string>, { order = 5 }: { order?: number } = {}): BackoffModel {
  checkWhole('order', order, 1);
  const words = startVocabulary();
  const counted = adjustedCounts(corpus, order, (word) => words.get(word) ?? words.set(word, words.size).size - 1);
  if (words.size === MARKERS.length) throw new RangeError('A language model needs a corpus with some words in it.');
  const orders = counted.map(({ counts }) => summarize(counts));
  // Under the unigrams, every word but the start is as likely as another.
  let lower = { probabilities: Float64Array.of(1 / (words.size - 1)), backoffs: new Float64Array(1) };
  const levels = counted.map(({ table, counts, suffixes }, n): Level => {
    const discount = (count: number): number => (count === 0 ? 0 : orders[n].discounts[Math.min(count, 3) - 1]);
    // For each context: the count of all that follows it, and the share of that which the discounts set free.
    const [totals, freed] = [new Float64Array(lower.backoffs.length), lower.backoffs.fill(0)];
    for (let id = 0; id < counts.length; id++) {
      totals[table.contexts[id]] += counts[id];
      freed[table.contexts[id]] += discount(counts[id]);
    }
    for (let id = 0; id < totals.length; id++) freed[id] = totals[id] > 0 ? freed[id] / totals[id] : 1;
    const probabilities = new Float64Array(counts.length).map((_, id) => {
      const context = table.contexts[id];
      return (counts[id] - discount(counts[id])) / totals[context] + freed[context] * lower.probabilities[suffixes[id]];
    });
    if (n === 0) probabilities[START] = 0;
    lower = { probabilities, backoffs: new Float64Array(n + 1 < order ? counts.length : 0) };
    return { table, ...lower };
  });
  return backoffModel(words, levels, orders);
}
