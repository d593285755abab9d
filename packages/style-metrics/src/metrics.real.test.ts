import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nltkBleu, perplexity, sari, trainLanguageModel } from './index.js';

if (!process.env.KBA_DATA) throw new Error('Set KBA_DATA to the data folder that docs/data.md describes.');
const lines = (file) => readFileSync(join(process.env.KBA_DATA, file), 'utf8').trimEnd().split('\n');

test.each([
  ['asset.test.orig', 20.7338, 100],
  ['system.ACCESS', 40.1261, 63.8537],
  ['system.Dress-Ls', 36.5914, 59.0369],
  ['system.PBMT-R', 34.6353, 72.4154],
])("%s on ASSET has EASSE's SARI and NLTK's BLEU against the source", (file, expectedSari, expectedBleu) => {
  const [sources, outputs] = [lines('asset/asset.test.orig'), lines(`asset/${file}`)];
  const files = Array.from({ length: 10 }, (_, i) => lines(`asset/asset.test.simp.${i}`));
  expect(
    sari(
      sources,
      outputs,
      sources.map((_, i) => files.map((references) => references[i])),
    ).score,
  ).toBeCloseTo(expectedSari, 4);
  expect(
    nltkBleu(
      outputs,
      sources.map((source) => [source]),
    ).score,
  ).toBeCloseTo(expectedBleu, 4);
});

test("the 5-gram model has KenLM's counts, discounts and perplexity on Cochrane", () => {
  const texts = (style) =>
    lines(`cochrane-small/${style}.tsv`)
      .slice(1)
      .map((row) => row.split('\t')[1]);
  const model = trainLanguageModel(texts('lay'));
  expect(model.orders.map(({ ngrams }) => ngrams)).toEqual([16_029, 78_812, 132_324, 153_247, 157_362]);
  expect(model.orders[0].discounts).toEqual([0.665414, 1.05815, 1.42883].map((value) => expect.closeTo(value, 5)));
  expect(perplexity(texts('expert'), model)).toMatchObject({
    score: expect.closeTo(264.9759, 3),
    withoutUnknown: expect.closeTo(129.8488, 3),
    tokens: 312_533,
    unknown: 31_112,
  });
});
