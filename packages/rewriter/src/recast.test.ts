import { checkFacts } from '@kba/style-metrics';
import { expect, test } from 'vitest';
import { withoutOwnAsides, withoutStatistics } from './asides.js';
import { createGlossaryEditor, entriesOf } from './editor/glossary-editor.js';
import { recastWith } from './recast.js';
import { createTermGuard } from './term-guard.js';

const guard = createTermGuard(
  createGlossaryEditor(entriesOf({}), () => []),
  checkFacts,
);

test.each([
  ['She has dyspnea on exertion.', 'She has chest pain with activity.', 'guessed at its meaning'],
  ['She denies syncope or hemoptysis.', 'She denies coughing up blood.', 'dropped a medical term'],
  ['Stop it (unless febrile).', 'Stop it.', 'dropped a medical term'],
  ['She has MS.', 'She has mitral stenosis.', 'guessed'],
  ['The XQZ was normal.', 'The scan was normal.', 'guessed'],
  ['He has a cough.', 'He has pneumonia.', 'brought in a medical term'],
  ['Possible pneumonia.', 'Possible pneumonia is a serious illness.', 'added something'],
  [
    'Early evidence suggests that it has limited potential for abuse and dependence.',
    'Early evidence suggests that it is safe.',
    'too little',
  ],
  [
    'The scan of the left knee looked normal today; rest helps.',
    'The scan of the left knee looked normal today.',
    'dropped a clause',
  ],
  ['Her son came over at noon.', 'Her son came over came over at noon.', 'repeats itself'],
  ['Effects are minor and rare.', 'Effects are minor and minor.', 'repeats itself'],
])('%j as %j is refused', (sentence, text, reason) => {
  expect(guard(sentence, { text }, 'lay')).toContain(reason);
});

test.each([
  ['She has dyspnea and hypertension.', 'She has shortness of breath and hypertension.'],
  ['He had a heart attack.', 'He had a myocardial infarction.'],
  ['Pyrexia was observed (OR 2.1, 95% CI 1.1 to 3.0).', 'Fever was seen.'],
])('%j as %j is accepted', (sentence, text) => {
  expect(guard(sentence, { text }, 'lay')).toBeUndefined();
});

test('toward expert, only medical terms may change', () => {
  expect(guard('He had a heart attack.', { text: 'He had a myocardial infarction.' }, 'expert')).toBeUndefined();
  const [sentence, text] = ['Her heart races at night.', 'Her heart is sluggish at night.'];
  expect(guard(sentence, { text }, 'expert')).toContain('not medical terms');
});

test('statistics in brackets go, but not a bracket with a dose', () => {
  const sentence = 'Pain fell (P = 0.03) on warfarin (5 mg daily, p < 0.01) in adults (n = 20).';
  expect(withoutStatistics(sentence, checkFacts)).toBe(sentence.replace(' (P = 0.03)', ''));
});

test.each([
  ['He has hypovolemia.', 'He has hypovolemia (low potassium).', 'He has hypovolemia.'],
  ['Hormones (T3, T4) rose.', 'Hormones (helpful germs) rose.', 'Hormones rose.'],
  ['Rest (if febrile).', 'Rest (if you have a fever).', 'Rest (if you have a fever).'],
  ['Fruit, such as apples, helps.', 'Fruit (like apples) helps.', 'Fruit (like apples) helps.'],
  ['Edema (both legs) is new.', 'Edema (a rash) is new (in both legs).', 'Edema is new (in both legs).'],
])("only the model's own explanations go from a rewrite of %j", (sentence, output, kept) => {
  expect(withoutOwnAsides(output, sentence)).toBe(kept);
});

test('a refused sentence is tried with the right terms, and then with beams, and its label stays', async () => {
  const calls = [];
  const generate = async (texts, { beams = 1 }) => {
    calls.push([beams, ...texts]);
    return texts.map((text) => [
      { text: beams > 1 ? text : text.replace(/Dyspnea|Fainting|Syncope/, 'Pain'), finished: true },
    ]);
  };
  const swapTerms = (text) => text.replace('Dyspnea', 'Shortness of breath').replace('Syncope', 'Fainting');
  const generator = recastWith({ fits: () => true, generate }, { guard, check: checkFacts, swapTerms });
  const results = await generator.generate(
    ['Rest helps her.', 'Exam: Dyspnea began today.', 'Syncope began today.', 'Plan: Rest.'],
    { style: 'lay' },
  );
  expect(results.map((all) => all.at(-1).text)).toEqual([
    'Rest helps her.',
    'Exam: Shortness of breath began today.',
    'Fainting began today.',
    'Plan: Rest.',
  ]);
  expect(calls).toEqual([
    [1, 'Rest helps her.', 'Dyspnea began today.', 'Syncope began today.'],
    [1, 'Shortness of breath began today.', 'Fainting began today.'],
    [4, 'Fainting began today.'],
  ]);
});
