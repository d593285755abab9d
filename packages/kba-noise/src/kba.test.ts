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

test('each swap has its span in the input too', () => {
  const { input, swaps } = task.apply({ text: 'Dyspnea and an edema.', style: 'expert' });
  expect(swaps.map(({ inputStart, inputEnd }) => input.slice(inputStart, inputEnd))).toEqual([
    'Shortness of breath',
    'a swelling',
  ]);
});

test('a term is swapped with its probability, and a protected one never', () => {
  const sometimes = kba({ edges: [{ concept: 'C2', expert: 'edema', lay: 'swelling' }] }, { probability: 0.3 });
  const sentence = { text: 'edema, edema', style: 'expert', protect: [{ start: 0, end: 2 }] };
  const inputs = Array.from({ length: 100 }, (_, i) => sometimes.apply(sentence, () => i / 100)?.input);
  expect(inputs.filter(Boolean)).toEqual(new Array(30).fill('edema, swelling'));
  expect(() => sometimes.apply(sentence)).toThrow('needs randomness');
});
