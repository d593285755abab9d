import { checkFacts } from '@kba/style-metrics';
import { describe, expect, test } from 'vitest';
import { createRewriter, equivalentsOf, medicalGlossary, parseGlossary } from '../index.js';
import { conjugate, pluralOf } from './inflect.js';

describe('the medical glossary', () => {
  const entries = medicalGlossary();

  test('has over 2,500 entries that explain a term', () => {
    expect(entries.filter(({ use }) => use !== 'keep' && use !== 'ambiguous').length).toBeGreaterThan(2500);
  });

  test('has no sense that an earlier one hides', () => {
    const senses = entries.flatMap(({ term, grammar, use, context }) =>
      term
        .replace(/^an? /, '')
        .split('|')
        .map((spelling) => [spelling, grammar, use === 'define', use === 'ambiguous', context].join('\t')),
    );
    expect(senses.filter((sense, i) => senses.indexOf(sense) < i)).toEqual([]);
  });

  test('has no plain phrase that goes back to two terms', () => {
    const phrases = entries.flatMap(({ plain, reverse }) => (reverse ? plain : []));
    expect(phrases.filter((phrase, i) => phrases.indexOf(phrase) < i)).toEqual([]);
  });

  // The check gets no equivalents here, so its own word lists audit the entries.
  test('has no entry that reverses a direction, or changes a side, number, unit or frequency', () => {
    const isGrave = ({ kind, change }) => change === 'changed' && kind !== 'name';
    const faulty = equivalentsOf(entries).filter(([term, plain]) =>
      checkFacts(`Take 5 mg ${term}`, `Take 5 mg ${plain}`).some(isGrave),
    );
    expect(faulty).toEqual([]);
  });

  test.each([
    ['lay', 'auto'],
    ['lay', 'replace'],
    ['lay', 'explain'],
    ['expert', 'auto'],
  ])('gives no fact error on the way to %s with %s, for any term', async (to, terms) => {
    const rewriter = await createRewriter();
    const words = entries.flatMap(({ term, plain, reverse }) =>
      to === 'lay' ? term.split('|')[0].replace('#', '6') : reverse ? plain : [],
    );
    const sentences = words.flatMap((word) => [
      `She has ${word} and no rash.`,
      `Do not take 5 mg of aspirin for ${word.replace(/^an? /, '')}.`,
    ]);
    const rewrites = await rewriter.rewriteAll(sentences, { to, terms });
    const faulty = rewrites.filter(({ input, output }) =>
      rewriter.check(input, output).some(({ severity }) => severity === 'error'),
    );
    expect(faulty.map(({ output }) => output)).toEqual([]);
  });
});

test.each([
  ['a blood clot in the lung', 'blood clots in the lung'],
  ['a medicine that slows the heart', 'medicines that slow the heart'],
  ['a greasy, scaly rash', 'greasy, scaly rashes'],
  ['a common airway virus', 'common airway viruses'],
  ['a brace or support', undefined],
])('the plural of %j is %j', (phrase, plural) => {
  expect(pluralOf(phrase)).toBe(plural);
});

test.each([
  'stop stops stopped stopped stopping',
  'modify modifies modified modified modifying',
  'give gives gave given giving',
  'worsen worsens worsened worsened worsening',
])('a verb is conjugated: %s', (forms) => {
  expect(Object.values(conjugate(forms.split(' ')[0])).join(' ')).toBe(forms);
});

describe('parseGlossary', () => {
  test('reads a spreadsheet with a title, other column names and blank rows', () => {
    const text = 'Our terms\r\nExpert;Lay;Reverse;Use\r\nlien;"claim; charge";Yes;\r\n;;;\r\nescrow;;;Keep\r\n';
    expect(parseGlossary(text, 'terms.csv')).toEqual([
      { term: 'lien', plain: 'claim; charge', reverse: true },
      { term: 'escrow', plain: '', use: 'keep' },
    ]);
  });

  test.each([
    ['term\tplain\nlien\t', 'terms.tsv, line 2: the row has no plain phrase'],
    ['term\tplain\n\tclaim', 'line 2: the term is empty'],
    ['term\tplain\tgrammar\nlien\tclaim\tnuon', 'line 2: the grammar must be empty or one of phrase, noun'],
    ['term\tplain\tcontext\nlien\tclaim\tafter tax', 'line 2: write each part of the context'],
    ['lien\tclaim', 'line 1: no header names a column term'],
    ['# kba-glossary 2\nterm\tplain', 'version 2'],
  ])('refuses %j', (text, message) => {
    expect(() => parseGlossary(text, 'terms.tsv')).toThrow(message);
  });
});
