import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bleu, chrf, formatArpa, nltkBleu, parseArpa, perplexity, sari, ter, trainLanguageModel } from './index.js';

if (!process.env.KBA_DATA) throw new Error('Set KBA_DATA to the data folder that docs/data.md describes.');
const lines = (file) => readFileSync(join(process.env.KBA_DATA, file), 'utf8').trimEnd().split('\n');

const sources = lines('asset/asset.test.orig');
const files = Array.from({ length: 10 }, (_, i) => lines(`asset/asset.test.simp.${i}`));
const references = sources.map((_, i) => files.map((file) => file[i]));
const near = (values) => values.map((value) => expect.closeTo(value, 4));

test.each([
  ['asset.test.orig', [20.7338, 92.561, 90.97, 16.7922, 100]],
  ['system.ACCESS', [40.1261, 75.3935, 79.6198, 32.6094, 63.8537]],
  ['system.Dress-Ls', [36.5914, 85.5394, 75.476, 29.8696, 59.0369]],
  ['system.PBMT-R', [34.6353, 78.5581, 82.1964, 26.9448, 72.4154]],
])(
  "%s on ASSET has EASSE's SARI, sacrebleu's BLEU, chrF and TER, and NLTK's BLEU against the source",
  (file, expected) => {
    const outputs = lines(`asset/${file}`);
    const scores = [
      sari(sources, outputs, references),
      ...[bleu, chrf, ter].map((metric) => metric(outputs, references)),
      nltkBleu(
        outputs,
        sources.map((source) => [source]),
      ),
    ];
    expect(scores.map(({ score }) => score)).toEqual(near(expected));
  },
);

test.each([
  ['huggingface', [53.7835, 46.3316]],
  ['xu', [20.4502, 43.8539]],
])('SARI by %s has its values for the source and for ACCESS', (variant, expected) => {
  const scores = [sources, lines('asset/system.ACCESS')].map(
    (outputs) => sari(sources, outputs, references, { variant }).score,
  );
  expect(scores).toEqual(near(expected));
});

test("the 5-gram model has KenLM's counts, discounts and perplexity on Cochrane", () => {
  const texts = (style) =>
    lines(`cochrane-small/${style}.tsv`)
      .slice(1)
      .map((row) => row.split('\t')[1]);
  const model = trainLanguageModel(texts('lay'));
  expect(model.orders.map(({ ngrams }) => ngrams)).toEqual([16_029, 78_812, 132_324, 153_247, 157_362]);
  expect(model.orders[0].discounts).toEqual([0.665414, 1.05815, 1.42883].map((value) => expect.closeTo(value, 5)));
  for (const either of [model, parseArpa([...formatArpa(model)].join(''))]) {
    expect(perplexity(texts('expert'), either)).toMatchObject({
      score: expect.closeTo(264.9759, 3),
      withoutUnknown: expect.closeTo(129.8488, 3),
      tokens: 312_533,
      unknown: 31_112,
    });
  }
});
