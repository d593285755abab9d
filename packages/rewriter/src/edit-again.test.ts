import { applyReplacements } from '@kba/umls-graph';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editAgain } from './edit-again.js';

const editsOf = (text, pattern, replacement, kind) =>
  Array.from(text.matchAll(pattern), ({ 0: original, index: start }) => ({
    kind,
    start,
    end: start + original.length,
    original,
    replacement,
  }));

test('two rounds of edits give the same text as one round of the joined edits', () => {
  const word = fc.string({ unit: fc.constantFrom(...'abc '), maxLength: 4 });
  const pattern = fc.constantFrom(/a/g, /ab|c/g, /b+ ?/g, /(?<=c)/g, /.c./g);
  const property = fc.property(fc.array(word), pattern, word, pattern, word, (words, first, one, second, other) => {
    const input = words.join('');
    const earlier = editsOf(input, first, one, 'model');
    const between = applyReplacements(input, earlier);
    const later = editsOf(between, second, other, 'replace');
    const { edits } = editAgain(input, earlier, () => ({ edits: later, warnings: [] }));
    expect(applyReplacements(input, edits)).toBe(applyReplacements(between, later));
    for (const { start, end, original } of edits) expect(input.slice(start, end)).toBe(original);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('an edit of words that the model left keeps its kind, and warnings point into the input', () => {
  const input = 'Subjects had dyspnea and XYZ.';
  const spanOf = (text, word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length });
  const { edits, warnings } = editAgain(input, editsOf(input, /Subjects/g, 'The ABC people', 'model'), (text) => ({
    edits: editsOf(text, /dyspnea/g, 'breathlessness', 'replace'),
    warnings: [spanOf(text, 'ABC'), spanOf(text, 'XYZ')],
  }));
  expect(edits.map(({ kind, original }) => `${kind} ${original}`)).toEqual(['model Subjects', 'replace dyspnea']);
  expect(warnings.map(({ start, end }) => input.slice(start, end))).toEqual(['Subjects', 'XYZ']);
});
