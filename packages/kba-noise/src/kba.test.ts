import { expect, test } from 'vitest';
import { kba } from './index.js';

const task = kba({
  edges: [
    { concept: 'C1', expert: 'dyspnea', lay: 'shortness of breath' },
    { concept: 'C2', expert: 'edema', lay: 'swelling' },
  ],
});

test('the input has every term in the other style, and the target is the sentence', () => {
  const text = 'Dyspnea and edema, but no swelling of the face.';
  const { input, target, swaps } = task.apply({ text, style: 'expert' });
  expect(input).toBe('Shortness of breath and swelling, but no swelling of the face.');
  expect(target).toBe(text);
  expect(swaps.map(({ start, end, edge }) => [text.slice(start, end), edge.concept])).toEqual([
    ['Dyspnea', 'C1'],
    ['edema', 'C2'],
  ]);
});

test('a lay sentence gets expert terms', () => {
  expect(task.apply({ text: 'A swelling went down.', style: 'lay' }).input).toBe('An edema went down.');
});

test('a sentence with no term of its own style gives no example', () => {
  expect(task.apply({ text: 'The swelling went down.', style: 'expert' })).toBeUndefined();
});

test('a sentence with no style is an error', () => {
  expect(() => task.apply({ text: 'edema' })).toThrow('expert or lay');
});
