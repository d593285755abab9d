import { expect, test } from 'vitest';
import { learnWordPiece } from './index.js';

const texts = [...Array(5).fill('Dyspnea, edema.'), 'dysuria dysuria 5 µg'];

test('frequent words become one piece, and the size is kept', () => {
  const whole = learnWordPiece(texts, { lowercase: true });
  expect(['dyspnea', 'Edema', 'dysuria'].map((word) => whole.encode(word).length)).toEqual([1, 1, 1]);
  const small = learnWordPiece(texts, { lowercase: true, size: whole.size - 4 });
  expect(small.size).toBe(whole.size - 4);
  expect([small.encode('dyspnea').length, small.encode('dysuria').length]).toEqual([1, 5]);
});

test('any ASCII and every character of the corpus can be written', () => {
  const tokenizer = learnWordPiece(texts);
  expect(tokenizer.decode(tokenizer.encode('Zinc < 90 µg'))).toBe('Zinc < 90 µg');
});
