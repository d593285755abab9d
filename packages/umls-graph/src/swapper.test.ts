import { expect, test } from 'vitest';
import { createSwapper } from './index.js';

const pairs = {
  erythematous: 'red',
  hypertension: 'high blood pressure',
  MI: 'heart attack',
  tension: 'pressure',
  deficiency: 'absence',
  ureter: 'outlet',
  myalgia: 'muscle pain',
  dyspnea: 'shortness of breath',
};
const swap = createSwapper({
  edges: Object.entries(pairs).map(([expert, lay]) => ({ concept: expert, expert, lay })),
  dropped: [{ concept: 'x', reason: 'same-term', expert: 'pulmonary hypertension' }],
});

test.each([
  ['lay', 'An erythematous rash.', 'A red rash.'],
  ['expert', 'It was a red rash.', 'It was an erythematous rash.'],
  ['lay', 'Hypertension, then an MI. MI again.', 'High blood pressure, then a heart attack. Heart attack again.'],
  ['expert', 'a heart attack in an outlet', 'an MI in a ureter'],
  ['expert', 'high blood pressure and pressure', 'hypertension and tension'],
  ['lay', 'Myalgias are common.', 'Muscle pains are common.'],
  ['expert', 'two heart attacks', 'two MIs'],
  ['lay', 'dyspneas', 'dyspneas'],
  ['lay', 'hypertension (high blood pressure)', 'hypertension (high blood pressure)'],
  ['lay', 'high blood pressure (hypertension)', 'high blood pressure (hypertension)'],
  ['lay', 'pulmonary hypertension', 'pulmonary hypertension'],
  ['lay', 'vitamin A deficiency', 'vitamin A absence'],
  ['lay', 'a non-erythematous, hypertension-related rash', 'a non-erythematous, hypertension-related rash'],
])('to %s: %s', (to, text, expected) => {
  expect(swap(text, { to }).text).toBe(expected);
});
