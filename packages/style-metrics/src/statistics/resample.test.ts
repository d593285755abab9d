import { expect, test } from 'vitest';
import { bootstrapInterval, chrfMetric, compareSystems, pairedTest, pearson } from '../index.js';
import { lehmer } from '../random.js';

const mean = ([total, count]) => total / count;
const draw = (count, random) => Array.from({ length: count }, () => [random(), 1]);

test('95% intervals hold the true mean about 95 times in 100', () => {
  const random = lehmer(1);
  const intervals = Array.from({ length: 400 }, (_, seed) =>
    bootstrapInterval(draw(60, random), mean, { samples: 300, seed }),
  );
  expect(intervals.filter(({ low, high }) => low < 0.5 && high > 0.5).length / 400).toSatisfy(
    (share) => share > 0.91 && share < 0.98,
  );
});

test.each(['randomization', 'bootstrap'])(
  'by %s, equal systems differ 1 time in 20, and a small steady gain is found',
  (name) => {
    const random = lehmer(2);
    const pOf = (a, b, seed) => pairedTest(a, b, mean, { test: name, samples: 300, seed }).p;
    const alarms = Array.from({ length: 400 }, (_, seed) => pOf(draw(60, random), draw(60, random), seed)).filter(
      (p) => p < 0.05,
    );
    expect(alarms.length / 400).toSatisfy((share) => share > 0.02 && share < 0.09);
    const rows = draw(60, random);
    expect([
      pOf(rows, rows, 0),
      pOf(
        rows.map(([value]) => [value + 0.01, 1]),
        rows,
        0,
      ),
    ]).toEqual([1, 1 / 301]);
  },
);

test('five wins of five have the p-value of the sign test', () => {
  expect(pairedTest(Array(5).fill([1, 1]), Array(5).fill([0, 1]), mean, { samples: 20_000 }).p).toBeCloseTo(2 / 32, 2);
});

test('a constant list has no correlation, and lists must pair up', () => {
  expect(pearson([0.1, 0.1, 0.1], [1, 2, 4])).toEqual({ r: Number.NaN, p: Number.NaN, n: 3 });
  expect(() => pearson([1], [1, 2])).toThrow('1 values and the other 2');
});

test('a comparison tests each system against the baseline', () => {
  const sources = Array.from({ length: 20 }, (_, i) => `renal ${i}`);
  const right = sources.map((source) => source.replace('renal', 'kidney'));
  const outputs = {
    sources,
    references: right.map((text) => [text]),
    systems: [
      { name: 'right', outputs: right },
      { name: 'copy', outputs: sources },
    ],
  };
  const [first, second] = compareSystems(outputs, { chrf: chrfMetric() }, { baseline: 'copy' }).chrf;
  expect(first).toMatchObject({
    score: 100,
    interval: { low: 100, high: 100 },
    p: 1 / 1001,
    sentences: Array(20).fill(100),
  });
  expect([second.p, second.interval.low < second.score, second.score < second.interval.high]).toEqual([
    undefined,
    true,
    true,
  ]);
  expect(() => compareSystems({ ...outputs, references: undefined }, { chrf: chrfMetric() })).toThrow(
    'chrf needs references',
  );
});
