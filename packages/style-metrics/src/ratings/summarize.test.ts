import { expect, test } from 'vitest';
import { correlateRatings, lengthRatioMetric, summarizeRatings } from '../index.js';

const rating = (sentence, [content, understanding, grammar], more) => ({
  system: 'a',
  sentence,
  content,
  understanding,
  grammar,
  ...more,
});
const ratesOf = (ratings) => Object.values(summarizeRatings(ratings).systems[0].rates).map(({ rate }) => rate);
const answers = [
  [4, 4, 4],
  [5, 5, 3],
  [3, 4, 5],
  [5, 5, 1],
  [5, 2, 5],
  [4, 1, 2],
  [5, 3, 3],
  [1, 3, 4],
];

test('a success is a 4 or a 5, and toward expert harder is better', () => {
  expect(ratesOf(answers.map((one, i) => rating(i, one)))).toEqual([6, 4, 4, 3, 2, 1].map((count) => count / 8));
  expect(ratesOf(answers.map((one, i) => rating(i, one, { to: 'expert' })))).toEqual(
    [6, 2, 4, 2, 1, 1].map((count) => count / 8),
  );
});

test('each sentence weighs the same, and a rate of 1 still has an interval', () => {
  const ratings = [...Array(3).fill(rating('x', [5, 5, 5])), rating('y', [1, 5, 5])];
  const { CSR, USR } = summarizeRatings(ratings).systems[0].rates;
  expect([CSR.rate, USR]).toEqual([0.5, { rate: 1, low: Math.sqrt(0.025), high: 1 }]);
});

test('one answer that stands for two systems is not taken for two raters who agree', () => {
  const shared = answers.flatMap((one, i) => ['a', 'b'].map((system) => rating(i, one, { system, item: `${i}` })));
  expect(summarizeRatings(shared).agreement).toMatchObject({ items: 0, content: Number.NaN });
  expect(summarizeRatings([...shared, ...shared]).agreement).toMatchObject({ items: 8, content: 1 });
  expect(() => summarizeRatings([rating('x', [1, 6, 1])])).toThrow('Rating 1 has 6 for understanding');
});

test('a metric is correlated with each question, over outputs and over systems', () => {
  const ratings = [2, 3, 4].flatMap((words) =>
    ['x', 'y'].map((sentence) =>
      rating(sentence, [words, words, 3], {
        system: `${words}`,
        to: 'expert',
        source: 'a',
        output: 'a '.repeat(words),
        references: [],
      }),
    ),
  );
  const found = correlateRatings(ratings, { length: lengthRatioMetric() });
  expect(
    found.map(({ question, level, pearson }) => `${question} ${level} ${pearson.n} ${pearson.r.toFixed(2)}`),
  ).toEqual([
    'content sentence 6 1.00',
    'content system 3 0.87',
    'understanding sentence 6 -1.00',
    'understanding system 3 -0.87',
    'grammar sentence 6 NaN',
    'grammar system 3 NaN',
  ]);
});
