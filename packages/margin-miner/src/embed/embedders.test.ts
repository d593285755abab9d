import { expect, test } from 'vitest';
import { joinEmbedders, lexicalEmbedder, minePairs } from '../index.js';

const TEXTS = ['The trial was small.', 'The trial was stopped early.', 'Insulin lowers blood sugar.'];

async function cosine(embed, a, b) {
  const [{ cosine }] = await minePairs([a], [b], { embed, margin: 'absolute', threshold: -2 });
  return cosine;
}

test('saved statistics give the same vectors, and hold no words', async () => {
  const fitted = await lexicalEmbedder().fit(TEXTS);
  const stored = JSON.stringify(fitted.statistics);
  const loaded = lexicalEmbedder({ statistics: JSON.parse(stored) });
  expect(await loaded(TEXTS)).toEqual(await fitted(TEXTS));
  expect(await loaded(TEXTS)).not.toEqual(await lexicalEmbedder()(TEXTS));
  expect(stored).not.toContain('trial');
  expect(() => lexicalEmbedder({ statistics: { ...fitted.statistics, version: 2 } })).toThrow('upgrade');
});

test('statistics of version 1 still give the vector that they gave', async () => {
  const statistics = { format: 'kba-lexical-statistics', version: 1, sentences: 9, slots: 3, counts: [0, 2, 2, 7] };
  const { data } = await lexicalEmbedder({ statistics, dimensions: 16 })(['Insulin lowers blood sugar.']);
  expect(Array.from(data, (value) => value.toFixed(3)).join(' ')).toMatchInlineSnapshot(
    `"-0.364 0.595 -0.657 0.949 0.801 0.426 -0.205 0.180 0.349 0.657 -0.292 1.154 2.000 0.695 0.311 -0.621"`,
  );
});

test('text without spaces is compared too, and text without words pairs with nothing', async () => {
  const pairs = await minePairs(
    ['高血压需要长期治疗', '糖尿病患者应控制饮食', '---'],
    ['糖尿病的人要控制饮食', '高血压要长期吃药', '...'],
    { threshold: 0 },
  );
  expect(pairs.map(({ sourceIndex, targetIndex }) => [sourceIndex, targetIndex]).sort()).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test("a joined embedder's cosine is the weighted mean of its parts', each fitted", async () => {
  const byLength = async (texts) => texts.map(({ length }) => [length - 22, 3]);
  const joined = joinEmbedders([{ embed: lexicalEmbedder(), weight: 3 }, { embed: byLength }]);
  const [a, b] = TEXTS;
  expect(await cosine(joined, a, b)).toBeCloseTo(
    0.75 * (await cosine(lexicalEmbedder(), a, b)) + 0.25 * (await cosine(byLength, a, b)),
    6,
  );
});
