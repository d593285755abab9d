import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeSymbols, unescapeSymbols } from './escapes.js';

const isKept = (character) => /[.;%/]/.test(character);

test('the spellings are the ones that models were trained on', () => {
  expect(escapeSymbols('<5 μg ≥ 10⁹/L, R&D &lt;', isKept)).toBe('&lt;5 &mu;g &ge; 10&8313;/L&44; R&D &amp;lt;');
});

test('any text comes back', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 2 }),
    fc.constantFrom('&', 'lt', ';', '60', 'amp', '<', ' '),
  );
  const property = fc.property(
    fc.array(piece),
    (pieces) => unescapeSymbols(escapeSymbols(pieces.join(''), isKept)) === pieces.join(''),
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
