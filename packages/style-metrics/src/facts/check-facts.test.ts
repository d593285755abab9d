import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkFacts, createFactCheck } from '../index.js';

const kindsOf = (severity) => (source, output, options) => [
  ...new Set(checkFacts(source, output, options).flatMap((found) => (found.severity === severity ? found.kind : []))),
];
const [errorsIn, notesOn] = [kindsOf('error'), kindsOf('note')];

const WARFARIN = 'Do not administer more than 5 mg of warfarin daily.';

describe('an error', () => {
  test.each([
    [WARFARIN, 'Give more than 5 mg of warfarin a day.', 'negation'],
    [WARFARIN, 'Do not give more than 50 mg of warfarin a day.', 'number'],
    [WARFARIN, 'Do not give more than 5 g of warfarin a day.', 'unit'],
    [WARFARIN, 'Do not give less than 5 mg of warfarin a day.', 'direction'],
    [WARFARIN, 'Do not give more than 5 mg of heparin a day.', 'name'],
    [WARFARIN, 'Do not give more than 5 mg of warfarin a week.', 'frequency'],

    ['Give .5 mg.', 'Give 5 mg.', 'number'],
    ['Take half a tablet.', 'Take two tablets.', 'number'],
    ['a score of -2', 'a score of 2', 'number'],
    ['10⁹ cells', '10 cells', 'number'],
    ['BP 120/80.', 'Blood pressure is 80/120.', 'number'],
    ['She has type 1 diabetes.', 'She has type 2 diabetes.', 'number'],
    ['Stage III cancer', 'The cancer is at stage 4.', 'number'],
    ['Vitamin B12 is low.', 'Vitamin B6 is low.', 'number'],
    ['Rest at home.', 'Rest at home for 3 days.', 'number'],
    ['Take 5 mg, then 10 mg.', 'Take 10 mg, then 5 mg.', 'number'],
    ['Give 2.5 mg.', 'Give about 3 mg.', 'number'],
    ['She weighs 165 kg.', 'She weighs 300 pounds.', 'number'],
    ['5 µg', '5 mg', 'unit'],
    ['Give 5 mg/kg.', 'Give 5 mg.', 'unit'],
    ['Take 1 teaspoon.', 'Take one tablespoon.', 'unit'],
    ['Return in 2 days.', 'Come back in two weeks.', 'unit'],
    ['Take warfarin 5 mg at night.', 'Take your warfarin at night.', 'dose'],
    ['Amoxicillin 500 mg for 7 days.', 'Take 500 mg of amoxicillin.', 'dose'],
    ['Take aspirin.', 'Take 81 mg of aspirin.', 'dose'],
    ['Metformin 500 mg b.i.d.', 'Take 500 mg of metformin three times a day.', 'frequency'],
    ['Metformin 500 mg b.i.d.', 'Take 500 mg of metformin.', 'frequency'],
    ['Morphine 2 mg q4h PRN.', 'Take 2 mg of morphine every 4 hours.', 'frequency'],
    ['Morphine 2 mg q4-6h.', 'Take 2 mg of morphine every 2 hours.', 'frequency'],
    ['Methotrexate 10 mg weekly.', 'Take 10 mg of methotrexate every day.', 'frequency'],
    ['Take it every other day.', 'Take it every day.', 'frequency'],
    ['Take 5 mg at bedtime.', 'Take 5 mg in the morning.', 'frequency'],
    ['Give 5 mg IV.', 'Give 5 mg by mouth.', 'route'],
    ['Call if glucose <70.', 'Call if glucose is 70.', 'comparator'],
    ['Take 4 tablets.', 'Take at least 4 tablets.', 'comparator'],
    ['Adults aged 65 or older', 'Adults under 65', 'direction'],
    ['She has hypertension.', 'She has low blood pressure.', 'direction'],
    ['She has hypertension.', 'She has hypertension (low blood pressure).', 'direction'],
    ['Hypoglycemia occurred.', 'There was high blood sugar.', 'direction'],
    ['Increase the dose.', 'Lower the dose.', 'direction'],
    ['Discontinue aspirin.', 'Continue aspirin.', 'direction'],
    ['The biopsy was benign.', 'The tissue sample was cancerous.', 'direction'],
    ['The test was positive.', 'The test came back negative.', 'direction'],
    ['Pain improved after surgery.', 'The pain got worse after the operation.', 'direction'],
    ['Denies dyspnea.', 'Has shortness of breath.', 'negation'],
    ['She has a fever.', 'She does not have a fever.', 'negation'],
    ['Fever but no cough.', 'Cough but no fever.', 'negation'],
    ['No fever, chills or cough.', 'There is no fever, but there are chills and a cough.', 'negation'],
    ['He is afebrile.', 'He has a fever.', 'negation'],
    ['He is asymptomatic.', 'He has symptoms.', 'negation'],
    ['The scan was abnormal.', 'The scan was normal.', 'negation'],
    ['Avoid alcohol.', 'Drink alcohol.', 'negation'],
    ['Rest at home. Do not drive.', 'Rest at home.', 'negation'],
    ['No known drug allergies.', 'She is allergic to some drugs.', 'negation'],
    ['Possible pneumonia.', 'You have pneumonia.', 'hedge'],
    ['Possible pneumonia.', 'You have a lung infection.', 'hedge'],
    ['Rule out myocardial infarction.', 'The patient had a heart attack.', 'hedge'],
    ['Family history of diabetes.', 'You have diabetes.', 'hedge'],
    ['Family history of diabetes.', 'History of diabetes.', 'hedge'],
    ['Her mother had breast cancer.', 'She had breast cancer.', 'hedge'],
    ['This drug may cause bleeding.', 'This drug causes bleeding.', 'hedge'],
    ['Left knee', 'Right knee', 'side'],
    ['Fracture of the left femur.', 'The right thigh bone is broken.', 'side'],
    ['Left knee and right hip pain.', 'Pain in the right knee and left hip.', 'side'],
    ['RLQ pain.', 'Pain in the lower left belly.', 'side'],
    ['Bilateral edema.', 'Swelling on the left.', 'side'],
    ['Amputate the left leg.', 'Remove the leg.', 'side'],
    ['Start hydroxyzine.', 'Begin taking hydralazine.', 'name'],
    ['Take warfarin with food.', 'Take warfrin with food.', 'name'],
    ['Start zorbelimab now.', 'Start quxotinib now.', 'name'],
    ['Take aspirin.', 'Take aspirin and ibuprofen.', 'name'],
    ['She has hepatitis B.', 'She has hepatitis C.', 'name'],
    ['Renal function is poor.', 'Liver function is poor.', 'name'],
    ['See Dr. Okafor on Monday.', 'See Dr. Okafor on Friday.', 'name'],
  ])('%j as %j is %s', (source, output, kind) => {
    expect(errorsIn(source, output)).toEqual([kind]);
  });

  test.each([
    ['Warfarin 5 mg and aspirin 81 mg.', 'Warfarin 81 mg and aspirin 5 mg.'],
    ['Warfarin 5 mg and aspirin 81 mg.', 'Take 81 mg of warfarin, and also 5 mg of aspirin.'],
    ['Warfarin 5 mg and aspirin 81 mg.', 'Aspirin 5 mg and warfarin 81 mg.'],
    ['Metformin twice daily and lisinopril once daily.', 'Take lisinopril twice a day and metformin once a day.'],
    ['- warfarin 5 mg daily\n- aspirin 81 mg daily\n', '- aspirin 5 mg a day\n- warfarin 81 mg a day\n'],
  ])('is given when the drugs of %j exchange their doses', (source, output) => {
    expect(errorsIn(source, output)).not.toEqual([]);
  });
});

test.each([
  ['Pain fell (p = 0.03).', 'Pain fell.', 'statistic'],
  ['Deaths fell (RR 0.81, 95% CI 0.70 to 0.94).', 'Fewer people died.', 'statistic'],
  ['We enrolled 412 adults.', 'We enrolled adults.', 'number'],
  ['It helped 54.34% of them.', 'It helped 54% of them.', 'number'],
  ['Take 5 mg q12h.', 'Take 5 mg twice a day.', 'frequency'],
])('%j as %j gets a note on a %s, and no error', (source, output, kind) => {
  expect([errorsIn(source, output), notesOn(source, output)]).toEqual([[], [kind]]);
});

test.each([
  [WARFARIN, 'Never take over five milligrams of warfarin each day.'],
  [WARFARIN, 'Take at most 5 mg of warfarin a day.'],
  ['The patient is afebrile.', 'The patient has no fever.'],
  ['She denies pain.', 'She does not have pain.'],
  ['She denies pain .', "She does n't have pain ."],
  ['Take 5 mg b.i.d.', 'Take 5 mg twice a day.'],
  ['Take 5 mg p.o. q6h PRN.', 'Take 5 milligrams by mouth every six hours as needed.'],
  ['20 mg/day', '20 mg daily'],
  ['Drink 1,000 mL.', 'Drink 1000 milliliters.'],
  ['Take 1 g.', 'Take 1,000 mg.'],
  ['He weighs 165 kg.', 'He weighs 364 pounds (165 kg).'],
  ['Temperature 38.5 °C.', 'Temperature 101.3 °F.'],
  ['Sixty-nine patients were seen.', '69 people were seen.'],
  ['It helps 50% of people.', 'It helps half of people.'],
  ['It helps 25% of people.', 'It helps 1 in 4 people.'],
  ['Take 5-10 mg.', 'Take 5 to 10 mg.'],
  ['Adults aged ≥65 years', 'Adults 65 years or older'],
  ['Warfarin 5 mg and aspirin 81 mg.', 'Take 81 mg of aspirin and 5 mg of warfarin.'],
  ['Take paracetamol.', 'Take Tylenol.'],
  ['No fever, no cough.', 'No fever or cough.'],
  ['No pain is present.', 'Pain is not present.'],
  ['Non-smoker.', 'Does not smoke.'],
  ['Possible pneumonia.', 'You might have pneumonia.'],
  ['Rule out pneumonia.', 'Check for pneumonia.'],
  ['Family history of diabetes.', 'Diabetes runs in the family.'],
  ['She has hypertension.', 'She has high blood pressure.'],
  ['Bilateral knee pain.', 'Pain in both knees.'],
  ['Call immediately.', 'Call right away.'],
  ['She had an ultrasound.', 'She had an ultrasound (a scan that does not use radiation).'],
  ['1. Rest\n2. Drink', '- Rest\n- Drink'],
])('%j as %j gets nothing', (source, output) => {
  expect(checkFacts(source, output)).toEqual([]);
});

test('a problem points at what changed, and does not quote it', () => {
  expect(checkFacts('Give 5 mg. No food.', 'Give 50 mg. Some food.')).toEqual([
    {
      kind: 'number',
      severity: 'error',
      change: 'changed',
      message: 'A number was changed.',
      source: { start: 5, end: 9 },
      output: { start: 5, end: 10 },
    },
    {
      kind: 'negation',
      severity: 'error',
      change: 'dropped',
      message: 'A negation was dropped.',
      source: { start: 11, end: 13 },
    },
  ]);
});

describe('equivalents', () => {
  const equivalents = [
    ['thrombocytopenia', 'a low platelet count'],
    ['dysphagia', 'trouble swallowing'],
    ['alopecia', 'hair loss'],
    ['conservative management', 'treatment without surgery'],
    ['emesis', 'vomiting'],
    ['pyrexia', 'fever'],
  ];

  test.each([
    ['She has thrombocytopenia.', 'She has a high platelet count.', ['direction']],
    ['He reports dysphagia at night.', 'He reports hair loss at night.', ['name']],
    ['She has pyrexia but no emesis.', 'She has vomiting but no fever.', ['negation']],
    ['We advise conservative management.', 'We advise treatment without surgery.', []],
  ])('decide %j as %j', (source, output, kinds) => {
    expect(errorsIn(source, output, { equivalents })).toEqual(expect.arrayContaining(kinds));
    expect(errorsIn(source, output, { equivalents }).length > 0).toBe(kinds.length > 0);
  });
});

describe('a document', () => {
  const source = `She has chest pain but no fever. The left ankle is swollen, and she takes warfarin 5 mg daily for
a clot.

Medicines:
- metformin 500 mg twice daily
- lisinopril 10 mg daily

Possible pneumonia. Return in 2 weeks.`;
  const output = `Come back in two weeks. You may have pneumonia.

Your left ankle is swollen. You take warfarin for a clot. The warfarin dose is 5 mg a day.
You have chest pain. You do not have a fever.

1. Lisinopril: 10 mg once a day
2. Metformin: 500 mg twice a day`;

  test('may have its sentences split and moved', () => {
    expect(errorsIn(source, output)).toEqual([]);
  });

  test.each([
    ['left ankle', 'right ankle', 'side'],
    ['10 mg once', '500 mg once', 'number'],
    ['twice a day', 'once a day', 'frequency'],
    ['do not have a fever', 'have a fever', 'negation'],
    ['may have pneumonia', 'have pneumonia', 'hedge'],
    ['The warfarin dose is 5 mg a day.', '', 'dose'],
    ['1. Lisinopril: 10 mg once a day', '', 'dose'],
    ['two weeks', 'two months', 'unit'],
  ])('in which %j becomes %j has an error', (from, to, kind) => {
    expect(errorsIn(source, output.replace(from, to))).toContain(kind);
  });

  test('of 3,000 alike lines has its one changed dose found', () => {
    const lines = Array.from({ length: 3000 }, (_, i) => `Visit ${i}: give ${5 + (i % 7)} mg daily.`);
    const changed = lines.map((line, i) => line.replace('daily', 'a day').replace(i === 2100 ? '5 mg' : '\0', '9 mg'));
    const found = checkFacts(lines.join('\n'), changed.join('\n'));
    expect(found.map(({ kind, source: span }) => [kind, lines.join('\n').slice(span.start - 17, span.end)])).toEqual([
      ['number', 'Visit 2100: give 5 mg'],
    ]);
  });
});

test('any two texts give spans that lie inside them', () => {
  const pieces =
    `5 0.5 -2 ½ 10⁹ mg / kg % ( ) , . ; \n not no without left right more than < twice a day q6h warfarin heparin
    possible may family history of high low hypertension and or constructor __proto__ one hundred pain`.split(/ +/);
  const text = fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary' })), {
    maxLength: 25,
  });
  const check = createFactCheck({ equivalents: [['hypertension', 'high pain']] });
  const isInside = (span, { length }) => !span || (span.start >= 0 && span.start < span.end && span.end <= length);
  const property = fc.property(text, text, (a, b) => {
    const [source, output] = [a.join(' '), b.join(' ')];
    return check(source, output).every((found) => isInside(found.source, source) && isInside(found.output, output));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
