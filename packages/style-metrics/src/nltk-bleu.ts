import { countNgrams } from './ngrams.js';
import { checkReferences, type References, type Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

const ORDERS = [1, 2, 3, 4];

/**
 * Corpus BLEU (Papineni et al. 2002) as NLTK computes it, from 0 to 100: on whitespace tokens, with no smoothing. With
 * each source as the only reference, it is the content score of Xu et al. 2022.
 */
export function nltkBleu(outputs: readonly string[], references: References): Score {
  checkReferences(outputs, references);
  const precisions = ORDERS.map((order) => ({ order, matched: 0, total: 0 }));
  let [outputLength, referenceLength] = [0, 0];
  for (const [i, output] of outputs.entries()) {
    const tokens = splitOnSpaces(output);
    const others = references[i].map(splitOnSpaces);
    const gap = (length: number): number => Math.abs(length - tokens.length);
    outputLength += tokens.length;
    referenceLength += others.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b)[0];
    for (const precision of precisions) {
      const allowed = others.map((other) => countNgrams(precision.order, other));
      for (const [ngram, count] of countNgrams(precision.order, tokens)) {
        precision.matched += Math.min(count, Math.max(...allowed.map((counts) => counts.get(ngram) ?? 0)));
      }
      // NLTK counts one n-gram even for a sentence that is too short to have any.
      precision.total += Math.max(1, tokens.length - precision.order + 1);
    }
  }
  const mean = precisions.reduce((all, { matched, total }) => all * (matched / total), 1) ** (1 / ORDERS.length);
  const brevity = Math.min(1, Math.exp(1 - referenceLength / outputLength));
  return {
    score: outputLength > 0 ? 100 * brevity * mean : 0,
    signature: 'bleu|variant:nltk|case:mixed|tok:space|smooth:none',
  };
}
