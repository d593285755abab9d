import { expect, test } from 'vitest';
import { countSyllables, fleschKincaid } from './index.js';

test('syllables are counted, and a mark is not a word', () => {
  expect(['she', 'knee', 'needle', ','].map(countSyllables)).toEqual([1, 1, 2, 0]);
});

test('the grade follows from words per sentence and syllables per word', () => {
  // 8 words, 2 sentences and 9 syllables.
  expect(fleschKincaid(['She hurt her knee , too. The needle broke.']).score).toBeCloseTo(
    0.39 * 4 + (11.8 * 9) / 8 - 15.59,
  );
});

test('an abbreviation, a decimal and a wrapped line end no sentence, but a list item does', () => {
  const grade = (text) => fleschKincaid([text]).score;
  expect(grade('Dr. Lee gave 0.5\nmg')).toBe(grade('Dr Lee gave 5 mg'));
  expect(grade('- rest well\n- drink tea')).toBe(grade('Rest well. Drink tea.'));
  expect(grade('')).toBe(0);
});
