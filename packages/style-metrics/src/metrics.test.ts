import { describe, expect, test } from 'vitest';
import {
  nltkBleu,
  perplexity,
  sari,
  styleAccuracy,
  tokenize13a,
  trainClassifier,
  trainLanguageModel,
} from './index.js';

test('13a tokens are those of sacrebleu 2.6', () => {
  expect(tokenize13a("Give 0.5-1,000 mg/kg (p<.05), b.i.d.; don't co-dose &amp; µg≥3.").join(' ')).toBe(
    "Give 0.5 - 1,000 mg / kg ( p < . 05 ) , b . i . d . ; don't co-dose & µg≥3 .",
  );
});

test('BLEU is that of NLTK 3.10, with clipping, a short sentence and a brevity penalty', () => {
  const outputs = ['the the kidney has failed again today', 'rest', 'she takes 5 mg of the drug each day'];
  const references = [
    ['the kidney has failed again', 'today the kidney has failed again , sadly'],
    ['rest in bed'],
    ['she takes 5 mg of warfarin each day , with food'],
  ];
  expect(nltkBleu(outputs, references).score).toBeCloseTo(39.9892, 4);
  expect(nltkBleu([''], [['a']]).score).toBe(0);
});

test('SARI counts what is added, kept and deleted', () => {
  const score = (output) => sari(['a b c d e f'], [output], [['a b c d x y']]);
  expect(score('A b c d x y')).toMatchObject({ score: 100, add: 100, keep: 100, delete: 100 });
  // Of 6, 5, 4 and 3 n-grams, the reference keeps 4, 3, 2 and 1.
  expect(score('a b c d e f')).toMatchObject({
    add: 0,
    delete: 0,
    keep: expect.closeTo(25 * (8 / 10 + 6 / 8 + 4 / 6 + 2 / 4)),
  });
  expect(score('a b c d x z').add).toBeCloseTo(50);
});

test('lists of the wrong shape are an error that names both counts', () => {
  expect(() => nltkBleu(['a', 'b'], [['a', 'b']])).toThrow('2 outputs but 1 lists of references');
  expect(() => sari(['a'], ['a', 'b'], [['a'], ['b']])).toThrow('2 outputs but 1 sources');
  expect(() => nltkBleu(['a'], ['a'])).toThrow('Output 1 has no list');
});

describe('the language model', () => {
  const model = trainLanguageModel(['the kidney failed', 'the heart failed']);

  test('reports its fallback discounts on a tiny corpus', () => {
    expect(model.orders.map(({ ngrams }) => ngrams)).toEqual([7, 6, 6, 4, 2]);
    for (const order of model.orders) expect(order).toMatchObject({ discounts: [0.5, 1, 1.5], fallback: true });
  });

  test.each(['', 'the', 'the kidney failed', 'failed the', 'a liver'])(
    'has probabilities that sum to 1 after %j',
    (context) => {
      const words = ['the', 'kidney', 'heart', 'failed', 'unseen'].map((word) =>
        model.probabilities(`${context} ${word}`).at(-2),
      );
      expect(
        [...words, model.probabilities(context).at(-1)].reduce((sum, { probability }) => sum + probability, 0),
      ).toBeCloseTo(1, 12);
    },
  );

  test('prefers the order that it has seen, and counts unknown words', () => {
    expect(perplexity(['the heart failed'], model).score).toBeLessThan(
      perplexity(['failed heart the'], model).score / 2,
    );
    expect(perplexity(['the liver failed'], model)).toMatchObject({ tokens: 4, unknown: 1 });
  });
});

describe('the classifier', () => {
  // The styles differ in word order alone, and the corpus is sorted by style.
  const texts = (phrase, from) => Array.from({ length: 300 }, (_, i) => `case ${from + i} has ${phrase} today`);
  const corpus = Object.entries({ expert: 'pain chest', lay: 'chest pain' }).flatMap(([style, phrase]) =>
    texts(phrase, 0).map((text) => ({ text, style })),
  );

  test('learns word pairs from a sorted corpus', () => {
    const classifier = trainClassifier(corpus, { epochs: 20 });
    expect(
      styleAccuracy([...texts('chest pain', 1000), ...texts('pain chest', 1000).slice(200)], classifier, 'lay').score,
    ).toBe(0.75);
  });

  test('follows from its seed', () => {
    const probability = (seed) => trainClassifier(corpus, { seed }).predict('chest pain').probability;
    expect(probability(1)).toBe(probability(1));
    expect(probability(1)).not.toBe(probability(2));
  });

  test('needs two styles', () => {
    expect(() => trainClassifier(corpus.slice(0, 5))).toThrow('two styles');
  });
});
