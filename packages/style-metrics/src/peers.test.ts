import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as exported from './index.js';

const metrics = { ...exported };

// To compare on more inputs, write them with fixtures/expected.py and name the file in KBA_EXPECTED.
const path = process.env.KBA_EXPECTED ?? new URL('../fixtures/expected.json', import.meta.url);
const { cases, runs, stems, correlations, agreement } = JSON.parse(readFileSync(path, 'utf8'));

test.each(runs)(
  "$name with $options has its reference tool's scores on odd text",
  ({ name, options, synonyms, corpus, sentences }) => {
    const settings = synonyms?.big ? { synonyms: (stem) => synonyms[stem] ?? [] } : options;
    const single = metrics[`sentence${name[0].toUpperCase()}${name.slice(1)}`];
    const wrong = cases.filter(
      ({ output, references }, i) => !(Math.abs(single(output, references, settings).score - sentences[i]) < 1e-5),
    );
    expect(wrong).toEqual([]);
    expect(
      metrics[name](
        cases.map(({ output }) => output),
        cases.map(({ references }) => references),
        settings,
      ).score,
    ).toBeCloseTo(corpus, 8);
  },
);

test("stems are NLTK's", () => {
  expect(Object.fromEntries(Object.keys(stems).map((word) => [word, metrics.porterStem(word)]))).toEqual(stems);
});

test.each(correlations)("correlations are SciPy's, also where p is tiny (%#)", ({ x, y, ...expected }) => {
  for (const name of ['pearson', 'spearman']) {
    const { r, p } = metrics[name](x, y);
    expect([r, (p + 1e-300) / (expected[name][1] + 1e-300)]).toEqual([
      expect.closeTo(expected[name][0], 10),
      expect.closeTo(1, 6),
    ]);
  }
});

test("agreement is the krippendorff package's, with ratings missing", () => {
  expect(metrics.krippendorffAlpha(agreement.units)).toBeCloseTo(agreement.alpha, 10);
});
