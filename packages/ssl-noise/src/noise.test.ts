import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  compose,
  corruptSpans,
  createRandom,
  deleteWords,
  infill,
  mask,
  permuteSentences,
  shuffleWords,
  switchWords,
} from './index.js';

const sentenceOf = (length) => Array.from({ length }, (_, i) => `w${i}`).join(' ');
const inputOf = (task, text, seed = 0) => task.apply({ text }, createRandom(seed)).input;
const seeds = (count) => [...Array(count).keys()];
const hitBy = {
  mask: (before, after) => before.filter((word, i) => word !== after[i]),
  switch: (before, after) => before.filter((word, i) => word !== after[i]),
  delete: (before, after) => before.filter((word) => !after.includes(word)),
};

describe.each([mask, switchWords, deleteWords].map((make) => ({ make, name: make().name })))(
  '$name',
  ({ make, name }) => {
    const hits = (text, seed) => hitBy[name](text.split(' '), inputOf(make(), text, seed).split(' '));

    test('rate 0 gives the same bytes', () => {
      for (const text of ["Give 0.5 mg/kg; don't repeat.", ' two  spaces\tand a tab\n'])
        expect(inputOf(make({ rate: 0 }), text)).toBe(text);
    });

    test('corrupts 15% of words on average', () => {
      const total = seeds(2000).reduce((sum, seed) => sum + hits(sentenceOf(25), seed).length, 0);
      expect(total / (2000 * 25)).toBeCloseTo(0.15, 2);
    });

    test('hits every position about equally often', () => {
      const all = seeds(1000).flatMap((seed) => hits(sentenceOf(12), seed));
      for (const word of sentenceOf(12).split(' ')) {
        expect(Math.abs(all.filter((hit) => hit === word).length / (all.length / 12) - 1)).toBeLessThan(0.25);
      }
    });

    test('refuses a rate outside 0 to 1, and passes over a blank sentence', () => {
      expect(() => make({ rate: 15 })).toThrow('from 0 to 1');
      expect(make().apply({ text: '  ' }, createRandom(0))).toBeUndefined();
    });
  },
);

test('switch changes the order and keeps the words, repeated ones too', () => {
  const words = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 12 });
  const property = fc.property(words, fc.nat(), (before, seed) => {
    const after = inputOf(switchWords(), before.join(' '), seed).split(' ');
    expect(after.toSorted()).toEqual(before.toSorted());
    expect(after.join() === before.join()).toBe(new Set(before).size === 1);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('delete never leaves nothing, or a stray space', () => {
  expect(inputOf(deleteWords({ rate: 1 }), 'alone')).toBe('alone');
  for (const seed of seeds(50)) expect(inputOf(deleteWords({ rate: 0.6 }), 'a b c', seed)).toMatch(/^[abc]( [abc])?$/);
});

test('mask takes another token', () => {
  expect(inputOf(mask({ rate: 1, token: '<mask>' }), 'a  b')).toBe('<mask>  <mask>');
});

/** Whether a count is within four standard deviations of what a share of the trials should give. */
const expectShare = (count, trials, share) =>
  expect(Math.abs(count - trials * share)).toBeLessThan(4 * Math.sqrt(trials * share * (1 - share)));
const ids = (length) => seeds(length).map((i) => i + 10);
const forIds = { token: 1, sentinel: (i) => -1 - i, endsSentence: (id) => id % 5 === 0 };

describe.each([mask, switchWords, deleteWords, infill, corruptSpans].map((make) => ({ make, name: make().name })))(
  'the rate of $name',
  ({ make }) => {
    test.each([0.05, 0.15, 0.5])('is %f when that is asked for, at every position', (rate) => {
      const hits = new Array(60).fill(0);
      for (const seed of seeds(3000))
        for (const { start } of make({ ...forIds, rate }).corrupt(ids(60), seed).spans) hits[start]++;
      for (const count of hits) expectShare(count, 3000, rate);
      expectShare(
        hits.reduce((a, b) => a + b),
        60 * 3000,
        rate,
      );
    });
  },
);

describe.each(
  [mask, switchWords, deleteWords, infill, corruptSpans, shuffleWords, permuteSentences].map((make) => ({
    make,
    name: make().name,
  })),
)('$name', ({ make }) => {
  const TEXT = 'Rest today. Do not take St. John’s  wort with 0.5 mg of it. Call us if it hurts.';

  test('leaves a protected phrase of several words untouched', () => {
    const noise = make({ rate: 0.6, protect: ['do NOT take st. john’s wort', /\d\S* mg/] });
    const inputs = seeds(200).map((seed) => noise.corrupt(TEXT, seed).input);
    for (const input of inputs)
      expect([input.includes('Do not take St. John’s  wort'), input.includes('0.5 mg')]).toEqual([true, true]);
    expect(new Set(inputs).size).toBeGreaterThan(4);
    expect(make({ rate: 1 }).apply({ text: TEXT, protect: [{ start: 13, end: 20 }] }, createRandom(1)).input).toContain(
      'Do not take',
    );
  });

  test('does the same to a text and to its words', () => {
    const words = fc.array(fc.constantFrom('a', 'Bb.', 'ccc', 'Dd', '5'), { minLength: 1, maxLength: 30 });
    const property = fc.property(words, fc.nat(), (before, seed) => {
      const [text, list] = [before.join(' '), before].map((sequence) => make().corrupt(sequence, createRandom(seed)));
      expect([list.input.join(' '), list.target.join(' ')]).toEqual([text.input, text.target]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('on token ids, keeps words whole and special tokens at their ends', () => {
    const tokens = [2, 11, 111, 112, 15, 16, 116, 17, 20, 21, 22, 3];
    const noise = make({ ...forIds, rate: 0.4, protect: [2, 3], continues: (id) => id > 100 });
    for (const seed of seeds(200)) {
      const { input } = noise.corrupt(tokens, seed);
      expect([input[0], input.at(-1)]).toEqual([2, 3]);
      for (const word of [
        [11, 111, 112],
        [16, 116],
      ])
        expect(word.some((id) => input.includes(id))).toBe(`,${input},`.includes(`,${word},`));
    }
  });
});

test('the bert policy masks 80%, replaces 10% and keeps 10%, and says which it chose', () => {
  const noise = mask({ policy: 'bert', token: 1, vocabulary: [7, 8] });
  const fates = seeds(1000).flatMap((seed) => {
    const { input, spans } = noise.corrupt(ids(40), seed);
    return spans.map(({ start }) => input[start]);
  });
  expectShare(fates.filter((id) => id === 1).length, fates.length, 0.8);
  expectShare(fates.filter((id) => id === 7 || id === 8).length, fates.length, 0.1);
  expectShare(fates.filter((id) => id >= 10).length, fates.length, 0.1);
  expect(() => mask().corrupt([1, 2], 1)).toThrow('needs token to be an id');
});

test("T5's target restores the text, from spans of three words on average", () => {
  const text = sentenceOf(400);
  const counts = seeds(200).map((seed) => {
    const { input, target } = corruptSpans().corrupt(text, seed);
    const spans = target.split(/ ?<extra_id_\d+> ?/).slice(1);
    expect(spans.pop()).toBe('');
    expect(input.replace(/<extra_id_(\d+)>/g, (_, i) => spans[i])).toBe(text);
    return spans.length;
  });
  expect((200 * 60) / counts.reduce((a, b) => a + b)).toBeCloseTo(3, 1);
  expect(corruptSpans({ sentinels: 5 }).corrupt(text, 1).target).not.toContain('<extra_id_5>');
});

test("BART's infilling gives one mask for three words on average, and sometimes one for none", () => {
  const inputs = seeds(200).map((seed) => infill({ token: 1, rate: 0.1 }).corrupt(ids(1200), seed).input);
  expect((200 * 120) / inputs.flat().filter((id) => id === 1).length).toBeCloseTo(3, 0.7);
  expect(inputs.some((input) => input.some((id, i) => id === 1 && input[i + 1] === input[i - 1] + 1))).toBe(true);
});

test('the local shuffle moves a word up to its distance, and no further', () => {
  const moves = seeds(300).flatMap((seed) =>
    shuffleWords({ distance: 2 })
      .corrupt(seeds(20), seed)
      .input.map((id, i) => Math.abs(id - i)),
  );
  expect(new Set(moves)).toEqual(new Set([0, 1, 2]));
});

test('sentences change places whole, and the space between them stays', () => {
  expect(permuteSentences().corrupt('Dr. Lee saw her, e.g. today.\nShe is  well!', 1).input).toBe(
    'She is  well!\nDr. Lee saw her, e.g. today.',
  );
  expect(permuteSentences().corrupt('她很好。医生来了。', 1).input).toBe('医生来了。她很好。');
});

test('text without spaces is cut into words, and gains no spaces', () => {
  const text = '今天天气很好，我们去公园散步。';
  const { input, spans } = mask({ rate: 0.3, protect: ['公园'] }).corrupt(text, 1);
  expect(input).toBe(
    spans.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}[MASK]${rest.slice(end)}`, text),
  );
  expect(input).toMatch(/^(?=.*MASK).*公园/);
  expect(Math.max(...spans.map(({ start, end }) => end - start))).toBeLessThan(5);
});

test("composition applies each task in turn, a caller's own too, and keeps the original as the target", () => {
  const shout = { name: 'shout', apply: ({ text }) => ({ input: text.toUpperCase(), target: text }) };
  const noise = compose([deleteWords({ rate: 0.2 }), shout, mask({ rate: 0.5 })]);
  const { input, target } = noise.corrupt(sentenceOf(10), 1);
  expect([noise.name, input.match(/W\d/g).length, input.match(/MASK/g).length, target]).toEqual([
    'delete+shout+mask',
    4,
    4,
    sentenceOf(10),
  ]);
  const kept = { text: 'one two three four five', protect: [{ start: 14, end: 23 }] };
  expect(compose([deleteWords({ rate: 1 }), mask({ rate: 1 })]).apply(kept, createRandom(1)).input).toBe('four five');
  expect(() => compose([corruptSpans(), mask()]).corrupt('a b c', 1)).toThrow('must come last');
});

test('one seed gives each sentence its own noise', () => {
  expect(
    new Set(seeds(20).map((i) => mask().corrupt([i, ...ids(9)].map(String), 1).spans[0].start)).size,
  ).toBeGreaterThan(4);
});
