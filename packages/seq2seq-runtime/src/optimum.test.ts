import { readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { optionsOf, unpack } from '../fixtures/unpack.js';
import { loadModel } from './index.js';

async function open(folder, options) {
  const model = await loadModel(folder, { device: 'cpu', threads: 1, ...options });
  onTestFinished(() => model.dispose());
  return model;
}
const firstTexts = (results) => results.map(([{ text }]) => text);

describe.each(['t5', 'bart', 'marian'])("Optimum's export of %s", (name) => {
  const { folder, expected } = unpack(name, afterAll);
  const [inputs, targets] = [0, 1].map((side) => expected.pairs.map((pair) => pair[side]));
  const greedy = expected.runs[0].outputs.map(({ texts }) => texts[0]);

  test.each(['merged', 'split'])('a %s decoder gives in a batch what Python gives one by one', async (decoder) => {
    const model = await open(folder, { decoder });
    for (const { settings, outputs } of expected.runs) {
      const results = await model.generate(inputs, { ...optionsOf(settings), batchSize: 7 });
      const found = results.map((hypotheses) => ({
        texts: hypotheses.map(({ text }) => text),
        ranks: settings.num_beams ? hypotheses.map(({ normalizedScore }) => normalizedScore) : null,
      }));
      const near = outputs.map(({ texts, ranks }) => ({
        texts,
        ranks: ranks?.map((rank) => expect.closeTo(rank, 3)) ?? null,
      }));
      expect(found, JSON.stringify(settings)).toEqual(near);
    }
  });

  test('a decoder with no cache gives the same', async () => {
    const copy = unpack(name, onTestFinished).folder;
    for (const part of ['model_merged', 'with_past_model']) rmSync(join(copy, `onnx/decoder_${part}.onnx`));
    const results = await (await open(copy)).generate(inputs, { beams: 4 });
    expect(firstTexts(results)).toEqual(expected.runs[1].outputs.map(({ texts }) => texts[0]));
  });

  test("a given output has Python's score", async () => {
    const scores = await (await open(folder)).score(inputs, targets);
    expect(scores.map(({ score }) => score)).toEqual(expected.scores.map((score) => expect.closeTo(score, 3)));
  });

  test("odd text has Python's tokens", async () => {
    const model = await open(folder);
    for (const [text, ids] of Object.entries(expected.tokens)) {
      let seen = [];
      await model.generate([text], {
        logitsProcessor: (_, { input }) => {
          seen = input;
        },
      });
      expect(seen, text).toEqual(ids);
    }
  });

  test('the quantised variant is another model, and a close one', async () => {
    const [exact, rough] = await Promise.all(
      [{}, { variant: 'quantized' }].map(async (options) => (await open(folder, options)).generate(inputs)),
    );
    expect(rough.map(([{ score }]) => score)).not.toEqual(exact.map(([{ score }]) => score));
    expect(firstTexts(rough).filter((text, i) => text === greedy[i]).length).toBeGreaterThanOrEqual(7);
  });
});

describe('a model folder', () => {
  const edit = (path, change) =>
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...change }));

  test('generation_config.json gives the defaults, a call overrides them, and what is ignored is reported', async () => {
    const { folder, expected } = unpack('t5', onTestFinished);
    const inputs = expected.pairs.map(([input]) => input);
    const warnings = [];
    for (const { settings, outputs } of expected.runs.slice(1)) {
      writeFileSync(
        join(folder, 'generation_config.json'),
        JSON.stringify({ max_length: 16, typical_p: 0.5, ...settings }),
      );
      const results = await (await open(folder, { onWarning: (message) => warnings.push(message) })).generate(inputs);
      expect(results.map((all) => all.map(({ text }) => text))).toEqual(outputs.map(({ texts }) => texts));
    }
    expect(warnings[0]).toMatch(/sets typical_p, which is not honoured/);
    edit(join(folder, 'generation_config.json'), {
      encoder_no_repeat_ngram_size: 0,
      num_beams: 4,
      num_return_sequences: 4,
    });
    const results = await (await open(folder)).generate(inputs, { beams: 1 });
    expect(results.map((all) => all.map(({ text }) => text))).toEqual(
      expected.runs[0].outputs.map(({ texts }) => texts),
    );
  });

  test('the graphs may be at its root, and only quantised', async () => {
    const { folder } = unpack('t5', onTestFinished);
    const before = await (await open(folder, { variant: 'quantized' })).generate(['mild pain']);
    for (const part of ['encoder_model', 'decoder_model_merged'])
      renameSync(join(folder, `onnx/${part}_quantized.onnx`), join(folder, `${part}_quantized.onnx`));
    rmSync(join(folder, 'onnx'), { recursive: true });
    expect(await (await open(folder)).generate(['mild pain'])).toEqual(before);
  });

  test.each([
    ['onnx/decoder_model_merged.onnx', /decoder_model_merged.onnx is missing, cut short or not an ONNX model/],
    ['source.spm', /source.spm is cut short/],
    ['config.json', /config.json is not valid JSON/],
  ])('a cut %s is named', async (file, message) => {
    const { folder } = unpack('marian', onTestFinished);
    truncateSync(join(folder, file), 200);
    await expect(open(folder)).rejects.toMatchObject({
      code: 'KBA_BAD_MODEL',
      message: expect.stringMatching(message),
    });
  });

  test('a missing file or variant is named, and a model with no ONNX is told how to get it', async () => {
    const { folder } = unpack('bart', onTestFinished);
    await expect(open(folder, { variant: 'q4' })).rejects.toThrow('has no encoder_model_q4.onnx. Choose a variant');
    rmSync(join(folder, 'tokenizer.json'));
    await expect(open(folder)).rejects.toThrow('tokenizer.json');
    await expect(open(unpack('flan', onTestFinished).folder)).rejects.toThrow(/optimum-cli export onnx.*kba export/);
  });

  test('an input over the positions of the model is refused, and one at them runs', async () => {
    const model = await open(unpack('bart', onTestFinished).folder);
    const [longest, over] = [38, 39].map((count) => ' pain'.repeat(count));
    expect([model.fits(longest), model.fits(over)]).toEqual([true, false]);
    expect((await model.generate([longest], { minLength: 99, maxLength: 99 }))[0][0]).toMatchObject({
      finished: false,
      ids: { length: 40 },
    });
    await expect(model.generate(['pain', over])).rejects.toMatchObject({
      code: 'KBA_TOO_LONG',
      message: expect.stringMatching(/^Text 2 has 39 tokens/),
    });
  });
});
