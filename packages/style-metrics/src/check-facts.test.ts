import { expect, test } from 'vitest';
import { checkFacts } from './index.js';

const SOURCE = 'Do not administer more than 5 mg of warfarin daily.';

test.each([
  [SOURCE, 'Give more than 5 mg of warfarin a day.', ['negation']],
  [SOURCE, 'Do not give more than 50 mg of warfarin a day.', ['number']],
  [SOURCE, 'Do not give more than 5 g of warfarin a day.', ['unit']],
  [SOURCE, 'Do not give less than 5 mg of warfarin a day.', ['direction']],
  [SOURCE, 'Do not give more than 5 mg of warfarin a week.', ['frequency']],
  [SOURCE, 'Never take over five milligrams of warfarin each day.', []],
  ['Left knee', 'Right knee', ['side']],
  ['glucose <70', 'glucose 70', ['direction']],
  ['5mg then 10mg', '10mg then 5mg', ['number']],
  ['Give .5 mg', 'Give 5 mg', ['number']],
  ['a score of -2', 'a score of 2', ['number']],
  ['10⁹ cells', '10 cells', ['number']],
  ['5 µg', '5 mg', ['unit']],
  ['1,000 mL; denies pain', "1000 milliliters; doesn't have pain", []],
])('%j as %j', (source, output, kinds) => {
  expect(checkFacts(source, output).map(({ kind }) => kind)).toEqual(kinds);
});

test('a problem points at what changed', () => {
  expect(checkFacts('No more: 5 mg', 'More: 50 mg')).toEqual([
    { kind: 'number', severity: 'error', source: { start: 9, end: 10 }, output: { start: 6, end: 8 } },
    { kind: 'negation', severity: 'error', source: { start: 0, end: 2 } },
  ]);
});
