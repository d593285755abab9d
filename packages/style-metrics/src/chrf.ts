import { checkWhole, corpusScore, itemsOf, type Metric, ratio, sentenceScore } from './metric.js';
import { countNgrams, toSymbols } from './ngrams.js';
import type { References, Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

/** Options of {@link chrf}. The defaults are sacrebleu's. */
export interface ChrfOptions {
  /** The longest run of characters. Default 6. */
  readonly characterOrder?: number;
  /** The longest run of words. Default 0. With 2 it is chrF++. */
  readonly wordOrder?: number;
  /** How many times more recall counts than precision. Default 2. */
  readonly beta?: number;
  readonly lowercase?: boolean;
}

function codePoints(words: readonly string[]): number[] {
  const points: number[] = [];
  for (const word of words) {
    for (let i = 0; i < word.length; i++) {
      const point = word.codePointAt(i) as number;
      points.push(point);
      if (point > 0xffff) i++;
    }
  }
  return points;
}

const PUNCTUATION = /[!-/:-@[-`{-~]/;

/** chrF++ splits one mark off a word: the last, or else the first. */
function splitMark(word: string): string[] {
  const at = word.length === 1 ? 0 : PUNCTUATION.test(word[word.length - 1]) ? -1 : PUNCTUATION.test(word[0]) ? 1 : 0;
  return at === 0 ? [word] : [word.slice(0, at), word.slice(at)];
}

/** For each reference, and each order in turn: the output's n-grams, the reference's, and those that they share. */
function overlaps(sequences: readonly (readonly number[])[], longest: number): number[][] {
  const { size, orders, counts } = countNgrams(sequences, longest);
  const width = sequences.length;
  return sequences.slice(1).map(({ length }, reference) => {
    const found: number[] = [];
    // An order that the reference is too short for does not count against the output.
    for (let n = 0; n < longest; n++)
      found.push(length > n ? Math.max(0, sequences[0].length - n) : 0, Math.max(0, length - n), 0);
    for (let id = 0; id < size && counts[id * width] > 0; id++) {
      found[3 * orders[id] + 2] += Math.min(counts[id * width], counts[id * width + reference + 1]);
    }
    return found;
  });
}

function fScore(counts: readonly number[], beta: number): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let i = 0; i < counts.length; i += 3) {
    if (counts[i] === 0 || counts[i + 1] === 0) continue;
    precision += counts[i + 2] / counts[i];
    recall += counts[i + 2] / counts[i + 1];
    orders++;
  }
  [precision, recall] = [ratio(precision, orders), ratio(recall, orders)];
  return 100 * ratio((1 + beta ** 2) * precision * recall, beta ** 2 * precision + recall);
}

/** chrF (Popović 2015), as a {@link Metric}. Each output is counted against its best reference. */
export function chrfMetric({
  characterOrder = 6,
  wordOrder = 0,
  beta = 2,
  lowercase = false,
}: ChrfOptions = {}): Metric {
  checkWhole('characterOrder', characterOrder, 1);
  checkWhole('wordOrder', wordOrder, 0);
  const signature = `chrf|beta:${beta}|case:${lowercase ? 'lc' : 'mixed'}|eff:yes|nc:${characterOrder}|nw:${wordOrder}|space:no`;
  return {
    needsReferences: true,
    better: 'higher',
    count({ output, references }) {
      const texts = [output, ...references].map((text) => splitOnSpaces(lowercase ? text.toLowerCase() : text));
      const ofCharacters = overlaps(texts.map(codePoints), characterOrder);
      const ofWords =
        wordOrder > 0 ? overlaps(toSymbols(texts.map((words) => words.flatMap(splitMark))), wordOrder) : [];
      return ofCharacters
        .map((counts, i) => counts.concat(ofWords[i] ?? []))
        .reduce((best, counts) => (fScore(counts, beta) > fScore(best, beta) ? counts : best));
    },
    score: (counts) => ({ score: fScore(counts, beta), signature }),
  };
}

/** Corpus chrF as sacrebleu computes it, from 0 to 100. */
export const chrf = (outputs: readonly string[], references: References, options?: ChrfOptions): Score =>
  corpusScore(chrfMetric(options), itemsOf(outputs, undefined, references));

/** The chrF of one sentence. */
export const sentenceChrf = (output: string, references: readonly string[], options?: ChrfOptions): Score =>
  sentenceScore(chrfMetric(options), { output, references });
