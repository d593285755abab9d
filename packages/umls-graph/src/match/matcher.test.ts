import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createApproximateMatcher, createMatcher } from '../index.js';
import { createCorpusFilter } from './corpus-filter.js';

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
  [
    ['seizure', 'kidney stones', 'metastasis'],
    'seizures, a kidney stone, metastases',
    ['seizures', 'kidney stone', 'metastases'],
  ],
  [['falls', 'diagnosis', 'AID', 'a'], 'a fall in AIDS, as we diagnose', ['a']],
  [['UTI', 'MI'], 'UTIs and MIs, not utis or mis', ['UTIs', 'MIs']],
  [
    ['non-productive cough', 'postoperative', 'IL-6', '12'],
    'nonproductive cough, post-operative IL6 1-2',
    ['nonproductive cough', 'post-operative', 'IL6'],
  ],
  [['Guillain-Barre'], 'Guillain–Barré', ['Guillain–Barré']],
  [['CHILD syndrome'], 'a child syndrome, or CHILD syndrome', ['CHILD syndrome']],
  [['HEART ATTACK', 'DYSPNEA'], 'dyspnea after a heart attack', ['dyspnea', 'heart attack']],
  [['hepatitis B', 'hypertension'], 'hepatitis C and hypotension', []],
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

test('entries that share a term are told apart by their acronyms, whatever was matched before', () => {
  const match = createMatcher([{ term: 'ALL' }, { term: 'all' }, { term: 'aLL' }, { term: 'All' }]);
  const found = match('all ALL aLL all ALL').map(({ entries }) => entries.map(({ term }) => term).join(' '));
  expect(found).toEqual(['all All', 'ALL all All', 'all aLL All', 'all All', 'ALL all All']);
});

test('a term in the number of the text wins, and any other says its number', () => {
  const match = createMatcher([{ term: 'tumor' }, { term: 'tumors' }, { term: 'foot' }]);
  expect(match('tumors, feet').map(({ entries, number }) => [entries[0].term, number])).toEqual([
    ['tumors', undefined],
    ['foot', 'plural'],
  ]);
});

test('approximate matching finds a slip, keeps exact matches, and tells siblings apart by their letter or number', () => {
  const match = createApproximateMatcher(
    ['myocardial infarction', 'chronic hepatitis B', 'type 1 diabetes', 'pain'].map((term) => ({ term })),
  );
  const text = 'Pain of myocardial infraction, chronic hepatitis C, type 2 diabetes';
  expect(match(text).map(({ start, end, similarity }) => [text.slice(start, end), similarity])).toEqual([
    ['Pain', undefined],
    ['myocardial infraction', 19 / 27],
  ]);
});

test('the corpus filter passes every term that the matcher finds, and not one whose words are apart', () => {
  const word = fc.constantFrom('foot', 'feet', 'cell', 'cells', 'post', 'op', 'postop', 'MI', 'MIs', 'é', '1');
  const phrase = (maxLength) =>
    fc
      .array(fc.tuple(word, fc.constantFrom(' ', ' ', '-', ', ')), { minLength: 1, maxLength })
      .map((parts) => parts.flat().slice(0, -1).join(''));
  const property = fc.property(fc.array(phrase(3), { minLength: 30, maxLength: 60 }), phrase(12), (terms, text) => {
    const mayOccur = createCorpusFilter([text]);
    expect(terms.filter((term) => createMatcher([{ term }])(text).length > 0 && !mayOccur(term))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(createCorpusFilter(['heart and attack'])('heart attack')).toBe(false);
});
