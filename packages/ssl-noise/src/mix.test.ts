import { describe, expect, test } from 'vitest';
import { batches, copy, deleteWords, mask, mix } from './index.js';

const sentenceOf = (length) => Array.from({ length }, (_, i) => `w${i}`).join(' ');
const LINES = Array.from({ length: 100 }, (_, i) => `${sentenceOf(12)} ${i}`);

async function* stream(items) {
  yield* items;
}

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe('mix', () => {
  const corpus = [sentenceOf(40), sentenceOf(40)];
  const inputs = (options) => [...mix(corpus, { tasks: [mask()], ...options })].map(({ input }) => input);

  test('applies every task that fits, and carries the style', () => {
    const onlyLay = {
      name: 'own',
      apply: ({ text, style }) => (style === 'lay' ? { input: '?', target: text } : undefined),
    };
    expect([...mix([{ text: 'a', style: 'lay' }, 'b'], { tasks: [copy(), onlyLay] })]).toEqual([
      { task: 'copy', style: 'lay', input: 'a', target: 'a', spans: [] },
      { task: 'own', style: 'lay', input: '?', target: 'a' },
      { task: 'copy', input: 'b', target: 'b', spans: [] },
    ]);
  });

  test('draws anew for each seed, item and epoch, and the same for the same', () => {
    expect(new Set([inputs({ seed: 0 }), inputs({ seed: 1 }), inputs({ epoch: 1 })].flat()).size).toBe(6);
    expect(inputs({ seed: 1 })).toEqual(inputs({ seed: 1 }));
  });

  test('adding a task changes no other example', () => {
    expect(inputs({ tasks: [deleteWords(), mask()] }).filter((_, i) => i % 2)).toEqual(inputs());
  });

  test('refuses two tasks of one name', () => {
    expect(() => mix([], { tasks: [mask(), mask({ rate: 0.5 })] })).toThrow('Two tasks are named mask');
  });

  test('four shards, joined, are the unsharded examples, and a resumed run goes on exactly', async () => {
    const options = { tasks: [mask(), deleteWords()], seed: 3 };
    const all = [...mix(LINES, options)];
    const shards = [0, 1, 2, 3].flatMap((index) => [...mix(LINES, { ...options, shard: { index, count: 4 } })]);
    expect(shards.sort((a, b) => LINES.indexOf(a.target) - LINES.indexOf(b.target))).toEqual(all);
    expect(await collect(mix(stream(LINES), { ...options, start: 7 }))).toEqual(all.slice(14));
  });

  test('a sentence with an id gets the same noise wherever it stands', () => {
    const named = LINES.map((text, id) => ({ text, id: `s${id}` }));
    expect([...mix(named.toReversed(), { tasks: [mask()] })].reverse()).toEqual([...mix(named, { tasks: [mask()] })]);
  });
});

describe('batches', () => {
  const rare = {
    name: 'rare',
    apply: ({ text }, random) => (text.endsWith('0') ? { input: String(random()), target: text } : undefined),
  };
  const tasks = [mask(), deleteWords(), rare];
  const tally = (examples) => tasks.map(({ name }) => examples.filter(({ task }) => task === name).length);

  test('hold the tasks in equal shares, and repeat a rare one with fresh noise until all have been through', () => {
    const all = [...batches(LINES, { tasks, batchSize: 6 })];
    expect(all.map(tally)).toEqual(new Array(50).fill([2, 2, 2]));
    expect(all.flat().filter(({ task }) => task === 'mask')).toEqual([...mix(LINES, { tasks: [mask()] })]);
    expect(new Set(all.flat().flatMap(({ task, input }) => (task === 'rare' ? input : []))).size).toBe(100);
  });

  test('stop, or go on without a task that runs dry', () => {
    expect(tally([...batches(LINES, { tasks, batchSize: 9, whenDry: 'stop' })].flat())).toEqual([9, 9, 9]);
    expect(tally([...batches(LINES, { tasks, batchSize: 9, whenDry: 'continue' })].flat())).toEqual([100, 100, 10]);
    expect(() => [...batches(['a b'], { tasks, batchSize: 3 })]).toThrow('rare applies to no sentence');
  });

  test('follow weights and temperature', () => {
    const first = (options) => tally(batches(LINES, { tasks, batchSize: 42, ...options }).next().value);
    expect(first({ weights: { mask: 4, delete: 2 } })).toEqual([24, 12, 6]);
    expect(first({ weights: { mask: 16, delete: 4 }, temperature: 2 })).toEqual([24, 12, 6]);
    expect(first({ weights: 'examples' })).toEqual([20, 20, 2]);
    expect(first({ weights: { rare: 0 } })).toEqual([21, 21, 0]);
    expect(() => first({ weights: { masks: 1 } })).toThrow('The weight of masks');
  });

  test('are the same from an async source, in shards, and after a resume', async () => {
    const options = { tasks, batchSize: 8 };
    const all = [...batches(LINES, options)];
    expect(await collect(batches(() => stream(LINES), options))).toEqual(all);
    expect([...batches(LINES, { ...options, start: 10, shard: { index: 1, count: 3 } })]).toEqual(
      all.filter((_, i) => i >= 10 && i % 3 === 1),
    );
    expect(await collect(batches(stream(LINES), options))).toEqual([
      ...batches(LINES, { ...options, whenDry: 'continue' }),
    ]);
  });

  test('read an endless stream only as far as they need, hold no more than the buffer, and close it', () => {
    let [read, closed] = [0, false];
    function* endless() {
      try {
        for (;;) yield `line ${++read}`;
      } finally {
        closed = true;
      }
    }
    const [, , , , , , , batch] = batches(endless(), { tasks, batchSize: 3, buffer: 2 });
    expect([batch.map(({ target }) => target), read, closed]).toEqual([['line 51', 'line 51', 'line 80'], 80, true]);
    expect(() => batches(endless(), { tasks, batchSize: 3, whenDry: 'repeat' })).toThrow('a function that opens it');
  });
});
