import { expect, test } from 'vitest';
import { createMatcher } from './index.js';

test.each([
  [['Dyspnea'], 'dyspnea', ['dyspnea']],
  [['chronic', 'kidney disease', 'chronic kidney disease'], 'Chronic kidney disease.', ['Chronic kidney disease']],
  [['chronic', 'chronic kidney disease'], 'chronic kidney pain', ['chronic']],
  [['type 1 diabetes'], 'type 2 diabetes', []],
  [['renal'], 'adrenal gland', []],
  [['non-productive cough'], 'a non‐productive cough', ['non‐productive cough']],
  [['non-productive cough'], 'a non-productive\r\n  cough', ['non-productive\r\n  cough']],
  [['chest pain'], 'chest\n\npain, chest, pain, chest\n- pain', []],
  [["Meniere's disease"], '😀 Ménière’s disease', ['Ménière’s disease']],
  [['', 'pain'], 'constructor pain', ['pain']],
])('%j in %j', (terms, text, expected) => {
  const matches = createMatcher(terms.map((term) => ({ term })))(text);
  expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test('an acronym keeps its case', () => {
  expect(createMatcher([{ term: 'ALL' }])('all children with ALL')).toEqual([
    { start: 18, end: 21, entries: [{ term: 'ALL' }] },
  ]);
});
