import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { copy, createRandom, deleteWords, mask, mix, switchWords } from './index.js';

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

describe('mix', () => {
  const corpus = [sentenceOf(40), sentenceOf(40)];
  const inputs = (options) => [...mix(corpus, { tasks: [mask()], ...options })].map(({ input }) => input);

  test('applies every task that fits, and carries the style', () => {
    const onlyLay = {
      name: 'own',
      apply: ({ text, style }) => (style === 'lay' ? { input: '?', target: text } : undefined),
    };
    expect([...mix([{ text: 'a', style: 'lay' }, 'b'], { tasks: [copy(), onlyLay] })]).toEqual([
      { task: 'copy', style: 'lay', input: 'a', target: 'a' },
      { task: 'own', style: 'lay', input: '?', target: 'a' },
      { task: 'copy', input: 'b', target: 'b' },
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
});
