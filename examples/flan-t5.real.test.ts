import { readFileSync } from 'node:fs';
import { loadModel } from '@kba/seq2seq-runtime';
import { exportModel } from '@kba/seq2seq-trainer';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from './harness.js';

const at = scratch();
const cases = JSON.parse(readFileSync(new URL('flan-t5.expected.json', import.meta.url), 'utf8'));
const texts = cases.map(({ text }) => text);

async function open(precision) {
  await exportModel('google/flan-t5-small', at(precision), { precision });
  const model = await loadModel(at(precision), { device: 'cpu' });
  onTestFinished(() => model.dispose());
  return model;
}

test("FLAN-T5 has Python's logits, greedy outputs and beams, and its tokenizer loses no symbol", async () => {
  const model = await open('float32');
  const last = [];
  const logitsProcessor = (values, { index }) => {
    last[index] = [...values.filter((_, id) => id % 2000 === 0)];
  };
  const idsOf = async (options) =>
    (await model.generate(texts, { ...options, maxLength: 59 })).map(([{ ids }]) => ids.slice(0, 59));
  expect(await idsOf({ logitsProcessor })).toEqual(cases.map(({ greedy }) => greedy.slice(0, 59)));
  expect(last).toEqual(cases.map(({ lastEvery2000th }) => lastEvery2000th.map((value) => expect.closeTo(value, 2))));
  expect(await idsOf({ beams: 4 })).toEqual(cases.map(({ beams }) => beams.slice(0, 59)));
  const symbols = '< ≤ ≥ ± μ µ ~ ^ { ⁹ in 5×10⁹/L, 5 μg, </s> and <extra_id_0>';
  expect(model.tokenizer.decode(model.tokenizer.encode(symbols))).toBe(symbols);
});

// FLAN-T5's feed-forward output overflows float16, which would make these scores NaN.
test.each([
  ['float16', 0.02],
  ['int8', 0.1],
])('in %s it scores outputs nearly alike', async (precision, most) => {
  const [exact, rough] = [await open('float32'), await open(precision)];
  const outputs = cases.map(({ greedy }) => exact.tokenizer.decode(greedy));
  const [wanted, found] = [await exact.score(texts, outputs), await rough.score(texts, outputs)];
  // The mean, since single sentences in int8 differ from one processor to another.
  const errors = found.map(({ score }, i) => Math.abs(score / wanted[i].score - 1));
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(most);
});
