import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
// A worker runs the built package.
import { loadModel } from '../dist/index.js';
import { unpack } from '../fixtures/unpack.js';

const { folder, expected } = unpack('t5', afterAll);
const inputs = expected.pairs.map(([input]) => input);

describe.each([false, true])('with worker %s', (worker) => {
  async function open(from = folder) {
    const model = await loadModel(from, { device: 'cpu', threads: 1, worker });
    onTestFinished(() => model.dispose());
    return model;
  }

  test('overlapping calls give what they give in turn', async () => {
    const model = await open();
    const calls = [
      () => model.generate(inputs),
      () => model.generate(inputs, { beams: 3, batchSize: 4 }),
      () => model.generate(inputs, { sample: true, seed: 1 }),
      () => model.score(inputs, inputs),
    ];
    const inTurn = [];
    for (const call of calls) inTurn.push(await call());
    expect(inTurn[0].map(([{ text }]) => text)).toEqual(expected.runs[0].outputs.map(({ texts }) => texts[0]));
    expect(await Promise.all(calls.map((call) => call()))).toEqual(inTurn);
  });

  test.each([{}, { beams: 3 }, { sample: true, seed: 2, hypotheses: 2 }, { maxLength: 3 }])(
    'streamed tokens join up to the output, with %j',
    async (options) => {
      const events = [];
      const results = await (await open()).generate(inputs, { ...options, onToken: (event) => events.push(event) });
      for (const [index, [{ text, ids }]] of results.entries()) {
        const own = events.filter((event) => event.index === index);
        expect([own.map(({ id }) => id), own.map((event) => event.text).join('')]).toEqual([ids, text]);
      }
    },
  );

  test('a stream gives text before the model is done, and leaving it stops the model', async () => {
    const model = await open();
    let steps = 0;
    const options = { minLength: 60, maxLength: 60, logitsProcessor: () => steps++ };
    const pieces = [];
    for await (const piece of model.stream('mild renal pain', options)) pieces.push(piece);
    expect(pieces.join('')).toBe((await model.generate(['mild renal pain'], options))[0][0].text);
    steps = 0;
    for await (const _ of model.stream('mild renal pain', options)) break;
    expect(steps).toBeLessThan(10);
  });

  test('a signal stops a call at the next step, with its reason, and the model goes on', async () => {
    const model = await open();
    const controller = new AbortController();
    let steps = 0;
    const logitsProcessor = () => ++steps === 3 && controller.abort(new Error('enough'));
    await expect(
      model.generate(['pain'], { minLength: 14, signal: controller.signal, logitsProcessor }),
    ).rejects.toThrow('enough');
    expect(steps).toBe(3);
    await expect(model.stream('pain', { signal: controller.signal }).next()).rejects.toThrow('enough');
    expect(await model.generate(['pain'])).toHaveLength(1);
  });

  test('dispose ends the calls under way and refuses later ones', async () => {
    const model = await open();
    let disposal = null;
    const onToken = () => {
      disposal ??= model.dispose();
    };
    await expect(model.generate(inputs, { onToken })).rejects.toMatchObject({ code: 'KBA_DISPOSED' });
    await disposal;
    await expect(model.score(['a'], ['a'])).rejects.toMatchObject({ code: 'KBA_DISPOSED' });
  });

  test('a failure to open keeps its code and advice', async () => {
    const broken = unpack('t5', onTestFinished).folder;
    writeFileSync(join(broken, 'onnx/encoder_model.onnx'), 'x');
    await expect(open(broken)).rejects.toMatchObject({ name: 'RuntimeError', code: 'KBA_BAD_MODEL' });
  });
});

test('with a worker, the main thread never loads ONNX Runtime, and an idle model lets the process end', () => {
  const script = `import { loadModel } from ${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)};
    process.dlopen = () => { throw new Error('loaded on the main thread'); };
    const model = await loadModel(${JSON.stringify(folder)}, { worker: true });
    console.log((await model.generate([${JSON.stringify(inputs[0])}]))[0][0].text);`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(printed).toBe(`${expected.runs[0].outputs[0].texts[0]}\n`);
});

test('a sample follows from its seed, whatever the batch size', async () => {
  const model = await loadModel(folder, { threads: 1 });
  onTestFinished(() => model.dispose());
  const draw = async (options) =>
    (await model.generate(inputs, { sample: true, temperature: 3, hypotheses: 2, ...options }))
      .flat()
      .map(({ text }) => text);
  const first = await draw({ seed: 5 });
  expect(await draw({ seed: 5, batchSize: 1 })).toEqual(first);
  expect(await draw({ seed: 6 })).not.toEqual(first);
  expect(new Set(first).size).toBeGreaterThan(inputs.length);
});

test('bad arguments are named', async () => {
  const model = await loadModel(folder, { threads: 1 });
  onTestFinished(() => model.dispose());
  expect(await model.generate([])).toEqual([]);
  await expect(model.generate('pain')).rejects.toThrow('must be an array');
  await expect(model.generate(['a'], { style: 'lay' })).rejects.toThrow('has no styles');
  await expect(model.score(['a'], [])).rejects.toThrow('1 texts and 0 outputs');
  for (const [name, value] of Object.entries({
    beams: 0,
    hypotheses: 2,
    topP: 0,
    temperature: 0,
    maxLength: 1.5,
    banned: [-1],
  })) {
    await expect(model.generate(['a'], { [name]: value })).rejects.toThrow(new RegExp(`${name} is .*must be`));
  }
});
