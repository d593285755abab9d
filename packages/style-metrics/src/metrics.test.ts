import { describe, expect, test } from 'vitest';
import {
  bleu,
  copies,
  factErrors,
  formatArpa,
  formatClassifier,
  lengthRatio,
  nltkBleu,
  parseArpa,
  parseClassifier,
  perplexity,
  sari,
  sentenceBleu,
  sentenceMeteor,
  sentenceSari,
  sentenceTer,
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

test('the variants of SARI disagree on a copy, and each names itself', () => {
  const scores = ['easse', 'xu', 'huggingface'].map((variant) =>
    sentenceSari('a b c d', 'a b c d', ['a b c d'], { variant }),
  );
  expect(scores.map(({ score }) => score)).toEqual([100 / 3, 100 / 3, 100]);
  expect(new Set(scores.map(({ signature }) => signature)).size).toBe(3);
  expect(() => sari([], [], [], { variant: 'hf' })).toThrow('easse, xu, huggingface');
});

test('two words have sentence BLEU 100, and corpus BLEU 0 with the reason', () => {
  expect(sentenceBleu('kidney stone', ['kidney stone'])).toMatchObject({ score: 100 });
  expect(bleu(['kidney stone'], [['kidney stone']])).toMatchObject({
    score: 0,
    warning: expect.stringContaining('no 4-gram'),
  });
  expect(bleu(['a b c d'], [['a b c d']])).not.toHaveProperty('warning');
});

test('TER against nothing is 0 or 100, and a shift is one edit', () => {
  expect(
    [sentenceTer('', ['']), sentenceTer('a', ['']), sentenceTer('c d a b', ['a b c d'])].map(({ score }) => score),
  ).toEqual([0, 100, 25]);
});

test('METEOR matches stems', () => {
  expect(sentenceMeteor('kidney fails', ['kidneys fail'])).toMatchObject({ score: 0.9375, matches: 2, chunks: 1 });
});

test('length, copies and changed facts are counted', () => {
  const [sources, outputs] = [
    ['Take 5 mg.', 'Do not  drive.'],
    ['Take 50 mg of it.', 'Do not drive. '],
  ];
  expect([lengthRatio, copies, factErrors].map((metric) => metric(sources, outputs).score)).toEqual([10 / 8, 0.5, 0.5]);
});

test('lists of the wrong shape are an error that names both counts', () => {
  expect(() => nltkBleu(['a', 'b'], [['a', 'b']])).toThrow('2 outputs but 1 lists of references');
  expect(() => sari(['a'], ['a', 'b'], [['a'], ['b']])).toThrow('2 outputs but 1 sources');
  expect(() => nltkBleu(['a'], ['a'])).toThrow('Output 1 has no list');
  expect(() => sentenceBleu('a', 'a')).toThrow('has no list');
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

  test.each([1, 2, 5, 7])('of order %i comes back from ARPA', (order) => {
    const trained = trainLanguageModel(['the kidney failed', 'the <s> heart failed </s>', 'the heart <unk>', ''], {
      order,
    });
    const text = [...formatArpa(trained)].join('');
    const read = parseArpa(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
    const sentences = ['the heart failed', 'failed the liver <s> kidney'];
    expect(perplexity(sentences, read).score).toBeCloseTo(perplexity(sentences, trained).score, 5);
    expect([...formatArpa(read)].join('')).toBe(text);
  });

  // As SRILM prunes: no <unk>, back-off weights left out, and "a b </s>" without "b </s>".
  const pruned = `A note\n\\data\\\nngram 1=4\nngram 2=1\nngram 3=1\n\n\\1-grams:\n-99 <s> -0.5\n-1 </s>\n-0.25 a -0.125\n-2 b
    \\2-grams:\n-0.75 a b -3\n\\3-grams:\n-0.0625 a b </s>\n\\end\\`;

  test("backs off through another tool's pruned file", () => {
    const logs = (sentence) =>
      parseArpa(pruned)
        .probabilities(sentence)
        .map(({ probability }) => +Math.log10(probability).toFixed(6));
    expect([logs('a b'), logs('a b a'), logs('c')]).toEqual([
      [-0.75, -0.75, -0.0625],
      [-0.75, -0.75, -3.25, -1.125],
      [-100.5, -1],
    ]);
  });

  test.each([
    ['-2 b', 'x b', 'line 11: expected a log probability'],
    ['a b -3', 'a c -3', 'line 13: a word is not among'],
    ['1=4', '1=5', 'the header has 5 1-grams, but the file has 4'],
    ['\\end\\', '', 'cut short'],
    ['\\data\\', '', 'not a binary one'],
  ])('%s written as %j is an error that says where', (from, to, message) => {
    expect(() => parseArpa(pruned.replace(from, to), { file: 'm.arpa' })).toThrow(new RegExp(`^m.arpa.*${message}`));
  });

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
    const weights = (seed) => trainClassifier(corpus, { seed }).weights;
    expect(weights(1)).toEqual(weights(1));
    expect(weights(1).outputs).not.toEqual(weights(2).outputs);
  });

  test('comes back from its file, and a cut or later one is refused', () => {
    const classifier = trainClassifier(corpus, { wordNgrams: 3 });
    const text = formatClassifier(classifier);
    expect(parseClassifier(text).predict('has chest pain')).toEqual(classifier.predict('has chest pain'));
    expect(() => parseClassifier(text.slice(0, -9), { file: 'c.json' })).toThrow('c.json is cut short');
    expect(() => parseClassifier(text.replace('"version":1', '"version":2'))).toThrow('Upgrade kba');
  });

  test('needs two styles', () => {
    expect(() => trainClassifier(corpus.slice(0, 5))).toThrow('two styles');
  });
});
