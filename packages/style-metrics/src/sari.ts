import { checkChoice, corpusScore, itemsOf, type Metric, ratio, sentenceScore } from './metric.js';
import { countNgrams, toSymbols } from './ngrams.js';
import type { References, Score } from './score.js';
import { tokenize13a } from './tokenize.js';

/** Options of {@link sari}. */
export interface SariOptions {
  /**
   * `easse`, the default, pools counts over the corpus and takes F1 for all three operations. The others average over
   * sentences and take only the precision of deletion: `xu` is the authors' script, and
   * `huggingface` is the `evaluate` library's, where 0 of 0 counts as right.
   */
  readonly variant?: 'easse' | 'xu' | 'huggingface';
}

/** SARI and its three parts, each from 0 to 100. */
export interface SariScore extends Score {
  readonly add: number;
  readonly keep: number;
  readonly delete: number;
}

const ORDERS = [0, 1, 2, 3];
const [ADD, KEEP, DELETE] = [0, 3, 6];
const WIDTH = 9;

/**
 * Visits each n-gram of a source, an output and their references. The references' counts are summed, so the other two
 * count once for each reference.
 */
function eachNgram(
  sentences: readonly string[][],
  visit: (row: number, had: number, has: number, wanted: number) => void,
): void {
  const { size, orders, counts } = countNgrams(toSymbols(sentences), ORDERS.length);
  const width = sentences.length;
  for (let id = 0; id < size; id++) {
    let wanted = 0;
    for (let i = 2; i < width; i++) wanted += counts[id * width + i];
    visit(orders[id] * WIDTH, counts[id * width] * (width - 2), counts[id * width + 1] * (width - 2), wanted);
  }
}

/** For each order and operation: how much of it the output did, the references did, and both did alike. */
function tally(sentences: readonly string[][]): number[] {
  const totals = new Array<number>(ORDERS.length * WIDTH).fill(0);
  const note = (at: number, done: number, wanted: number): void => {
    totals[at] += done;
    totals[at + 1] += wanted;
    totals[at + 2] += Math.min(done, wanted);
  };
  eachNgram(sentences, (row, had, has, wanted) => {
    if (had === 0) return note(row + ADD, Math.sign(has), Math.sign(wanted));
    note(row + KEEP, Math.min(had, has), Math.min(had, wanted));
    note(row + DELETE, Math.max(0, had - has), Math.max(0, had - wanted));
  });
  return totals;
}

const percent = (ofOrder: (row: number) => number): number =>
  (100 * ORDERS.reduce((total, order) => total + ofOrder(order * WIDTH), 0)) / ORDERS.length;

const pooledParts = (totals: readonly number[]): number[] =>
  [ADD, KEEP, DELETE].map((part) =>
    percent((row) => ratio(2 * totals[row + part + 2], totals[row + part] + totals[row + part + 1])),
  );

/** One sentence's parts by Xu et al. 2016, eq. 4–7, where each distinct n-gram weighs the same. */
function sentenceParts(sentences: readonly string[][], isHuggingFace: boolean): number[] {
  // For each order: the sums and the numbers of terms of keeping's precision, its recall, and deletion's precision.
  const sums = new Array<number>(ORDERS.length * WIDTH).fill(0);
  const note = (at: number, right: number, all: number, weight = 1): void => {
    if (all === 0) return;
    sums[at] += (weight * right) / all;
    sums[at + 1] += weight;
  };
  eachNgram(sentences, (row, had, has, wanted) => {
    const [kept, toKeep] = [Math.min(had, has), Math.min(had, wanted)];
    note(row, Math.min(kept, toKeep), kept);
    note(row + 2, Math.min(kept, toKeep), toKeep, isHuggingFace ? toKeep : 1);
    note(row + 4, Math.max(0, had - kept - wanted), had - kept);
  });
  const totals = tally(sentences);
  const share = (part: number, whole: number): number => (whole > 0 ? part / whole : Number(isHuggingFace));
  const f1 = (precision: number, recall: number): number => ratio(2 * precision * recall, precision + recall);
  const mean = (at: number): number => share(sums[at], sums[at + 1]);
  return [
    percent((row) => f1(share(totals[row + 2], totals[row]), share(totals[row + 2], totals[row + 1]))),
    percent((row) => f1(mean(row), mean(row + 2))),
    percent((row) => mean(row + 4)),
  ];
}

/** SARI (Xu et al. 2016), as a {@link Metric}. */
export function sariMetric({ variant = 'easse' }: SariOptions = {}): Metric<SariScore> {
  checkChoice('variant', variant, ['easse', 'xu', 'huggingface']);
  function tokensOf(text: string): string[] {
    const tokens = tokenize13a(text.toLowerCase());
    // The other two split on single spaces, which makes an empty text one empty token.
    return variant !== 'easse' && tokens.length === 0 ? [''] : tokens;
  }
  return {
    needsReferences: true,
    better: 'higher',
    count({ source, output, references }) {
      const sentences = [source, output, ...references].map(tokensOf);
      return variant === 'easse' ? tally(sentences) : [...sentenceParts(sentences, variant === 'huggingface'), 1];
    },
    score(counts) {
      const [add, keep, deleted] =
        variant === 'easse' ? pooledParts(counts) : counts.map((sum) => ratio(sum, counts[3]));
      const signature = `sari|variant:${variant}|case:lower|tok:13a`;
      return { score: (add + keep + deleted) / 3, signature, add, keep, delete: deleted };
    },
  };
}

/** Corpus SARI, by default in EASSE's form. It rewards deletion, so read `add` beside it. */
export const sari = (
  sources: readonly string[],
  outputs: readonly string[],
  references: References,
  options?: SariOptions,
): SariScore => corpusScore(sariMetric(options), itemsOf(outputs, sources, references));

/** The SARI of one sentence. */
export const sentenceSari = (
  source: string,
  output: string,
  references: readonly string[],
  options?: SariOptions,
): SariScore => sentenceScore(sariMetric(options), { source, output, references });
