import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRewriter, equivalentsOf, medicalGlossary } from '../index.js';

const rewriter = await createRewriter();
const outputOf = async (text, options) => (await rewriter.rewrite(text, options)).output;
const rewrites = (options, cases) =>
  test.each(cases)('%j', async (text, expected = text) => expect(await outputOf(text, options)).toBe(expected));

describe('an everyday equivalent replaces its term', () => {
  rewrites({}, [
    ['An erythematous rash.', 'A red rash.'],
    ['Myalgias are common.', 'Muscle pains are common.'],
    ['Two contusions and an abrasion.', 'Two bruises and a scrape.'],
    ['She has tachycardia.', 'She has a fast heart rate.'],
    ['She has mild tachycardia.', 'She has a mild fast heart rate.'],
    ['No tachycardia or rhinorrhea.', 'No fast heart rate or runny nose.'],
    ['There is no lymphadenopathy.', 'There are no swollen lymph nodes.'],
    ['A hemorrhage was seen.', 'Bleeding was seen.'],
    ['Renal and hepatic function are normal.', 'Kidney and liver function are normal.'],
    ['Bilateral lower extremity edema.', 'Leg swelling on both sides.'],
    ['The pain is bilateral.', 'The pain is on both sides.'],
    ['She administered it, and it was administered again.', 'She gave it, and it was given again.'],
    ['He discontinues it by discontinuing slowly.', 'He stops it by stopping slowly.'],
    ['An anticonvulsant drug is an anticonvulsant.', 'An anti-seizure drug is an anti-seizure medicine.'],
    ['An antiarrhythmic drug.', 'A heart rhythm drug.'],
    ['Oedema and haematuria.', 'Swelling and blood in the urine.'],
    ['ABDOMEN: Soft.', 'BELLY: Soft.'],
    ['# Renal Function Tests', '# Kidney Function Tests'],
    ['No dyspnea on 5 mg b.i.d.', 'No shortness of breath on 5 mg twice a day.'],
    ['Take 5 mg p.o. b.i.d. PRN. Then rest.', 'Take 5 mg by mouth twice a day as needed. Then rest.'],
    ['Take 2 mg q4-6h prn pain x 1 days', 'Take 2 mg every 4 to 6 hours as needed for pain for 1 day'],
    ['5 mg b.i.d .', '5 mg twice a day .'],
  ]);
});

describe('a diagnosis or procedure keeps its name and is explained once', () => {
  rewrites({}, [
    ['Hypertension, and more hypertension.', 'Hypertension (high blood pressure), and more hypertension.'],
    ['Chronic kidney disease (CKD) is mild.', 'Chronic kidney disease (CKD, long-term kidney damage) is mild.'],
    ['He had pulmonary hypertension.', 'He had pulmonary hypertension (high blood pressure in the lungs).'],
    ['She had chronic bronchitis.', 'She had chronic bronchitis (long-term inflammation of the airways).'],
    ['Two biopsies were taken.', 'Two biopsies (tissue samples) were taken.'],
  ]);
});

describe('a term is explained where no phrase fits the sentence', () => {
  rewrites({ terms: 'replace' }, [
    ['Lymphadenopathy is absent.', 'Lymphadenopathy (swollen lymph nodes) is absent.'],
    ['A left nephrectomy.', 'A left nephrectomy (surgery to remove a kidney).'],
    ['Massive hemoptysis.', 'Massive hemoptysis (coughing up blood).'],
    ['The cause is renal.', 'The cause is renal (kidney).'],
    ['Postoperative day 2.', 'Postoperative (after surgery) day 2.'],
    ['Creatinine 1.2', 'Creatinine (a waste product that shows kidney function) 1.2'],
  ]);
});

describe('replace and explain force one way', () => {
  rewrites({ terms: 'replace' }, [
    ['hypertension (high blood pressure)', 'high blood pressure'],
    ['He has bilateral otitis media.', 'He has a middle ear infection on both sides.'],
    ['pulmonary hypertension', 'high blood pressure in the lungs'],
    ['He had pneumonia and an old myocardial infarction.', 'He had a lung infection and an old heart attack.'],
  ]);
  rewrites({ terms: 'explain' }, [
    ['Mild edema prior to bed.', 'Mild edema (swelling) prior to bed.'],
    ['Take it b.i.d.', 'Take it b.i.d. (twice a day).'],
  ]);
});

describe('it leaves alone', () => {
  rewrites({}, [
    ['hypertension (high blood pressure), and hypertension again'],
    ['shortness of breath (dyspnea)'],
    ['Hematuria means blood in the urine.'],
    ['a slow thyroid gland (hypothyroidism)'],
    ['sepsis (a very bad infection)'],
    ['an adverse effect on sleep'],
    ['non-cardiac pain'],
    ['chronic fatigue syndrome'],
    ['We searched the Cochrane Renal Group register.'],
    ['Bath powder (BP) is cheap. BP is sold widely.'],
    ['See https://example.org/edema or `edema`, or write to PO Box 3.'],
    ['They made a bid at stage IV.'],
    ['Seen by H. S. Lee.'],
  ]);
});

describe('on the way to expert, only safe entries are used', () => {
  rewrites({ to: 'expert' }, [
    ['Shortness of breath after a heart attack.', 'Dyspnea after a myocardial infarction.'],
    ['He has a fast heart rate and blood clots.', 'He has tachycardia and thrombi.'],
    [
      'The lung infection may worsen, usually only in people with a weakened immune system.',
      'The pulmonary infection may worsen, usually only in immunocompromised people.',
    ],
    ['A cut, with swelling and gas.'],
    ['Muscle or joint pain.'],
    ['Joint pain and swelling.'],
    ['An enlarged liver and spleen.'],
    ['Very high blood pressure.'],
    ['High blood pressure readings.'],
    ['The rash is itching.'],
    ['Stomach flu.'],
  ]);
});

describe('an ambiguous term', () => {
  test.each(['Known MS.', 'Check PT and INR.', 'Any discharge?', 'Give U now.', 'Take 1 drop OD.'])(
    'in %j is left, with a warning',
    async (text) => {
      const { edits, warnings } = await rewriter.rewrite(text);
      const [{ kind, start, end, message, meanings }] = warnings;
      expect([kind, meanings.length > 1, message.includes(` ${text.slice(start, end)} `)]).toEqual([
        'ambiguous',
        true,
        false,
      ]);
      expect(edits.filter((edit) => edit.start < end && start < edit.end)).toEqual([]);
    },
  );

  describe('is rewritten where the context settles it', () => {
    rewrites({}, [
      ['Give 10 U now.', 'Give 10 units now.'],
      ['PT for gait training.', 'Physical therapy for walking pattern training.'],
      ['Yellow discharge.', 'Yellow fluid.'],
      ['BP 120/80, HR 72.', 'Blood pressure 120/80, heart rate 72.'],
      ['HR 0.8, 95% CI 0.7 to 0.9.'],
    ]);
  });
});

test('jargon that it cannot explain gets one warning', async () => {
  const { input, output, warnings } = await rewriter.rewrite(
    'Lymphangiectasia and XYZ, then lymphangiectasia and arthritis.',
  );
  expect(output).toBe(input);
  expect(warnings.map(({ kind, start, end }) => [kind, input.slice(start, end)])).toEqual([
    ['jargon', 'Lymphangiectasia'],
    ['jargon', 'XYZ'],
  ]);
});

test('edits point into the input, and the result names the glossary', async () => {
  const { edits, versions } = await rewriter.rewrite('No emesis.');
  expect(edits).toEqual([
    { kind: 'replace', start: 3, end: 9, original: 'emesis', replacement: 'vomiting', definition: 'vomiting' },
  ]);
  expect(versions).toEqual({ glossary: expect.stringMatching(/^[0-9a-f]{12}$/) });
});

test('an unknown choice lists the valid ones', async () => {
  await expect(outputOf('a', { to: 'simple' })).rejects.toThrow('one of lay, expert');
});

describe('a document', () => {
  rewrites({}, [
    ['- edema of the lower\r\n  extremities\r\n', '- swelling of the\r\n  legs\r\n'],
    ['a non-productive\ncough', 'a dry\ncough'],
    ['> Has abdominal\n> pain.', '> Has belly\n> pain.'],
    ['| renal | failure |\n|---|---|', '| renal | failure |\n|---|---|'],
    ['- pulmonary\n- hypertension', '- pulmonary\n- hypertension (high blood pressure)'],
    ['```\nedema\n```\n**edema** _edema_', '```\nedema\n```\n**swelling** _swelling_'],
  ]);

  const folder = new URL('../../fixtures/', import.meta.url);
  const notes = readdirSync(folder).flatMap((name) => ['auto', 'replace', 'explain'].map((terms) => [name, terms]));
  test.each(notes)('%s with %s keeps its structure, its numbers and its facts', async (name, terms) => {
    const note = readFileSync(new URL(name, folder), 'utf8').replaceAll('\r', '');
    const { output, edits } = await rewriter.rewrite(note, { terms });
    const skeleton = (text) => text.split('\n').map((line) => /^[\s>#*-]*/.exec(line)[0] + line.replace(/[^|\t]/g, ''));
    const numbers = (text) => [...new Set(text.replace(/SpO2|Ox3/g, '').match(/\d+(?:\.\d+)?/g))];
    expect(edits.length).toBeGreaterThan(15);
    expect(skeleton(output)).toEqual(skeleton(note));
    expect(numbers(output)).toEqual(numbers(note));
    expect(rewriter.check(note, output).filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(await outputOf(note.replaceAll('\n', '\r\n'), { terms })).toBe(output.replaceAll('\n', '\r\n'));
  });

  test('never gets edits that overlap or lose a line, however terms and marks are combined', async () => {
    const words = equivalentsOf(medicalGlossary()).flat();
    const glue = [
      'a',
      'An',
      'mild',
      'no',
      'is',
      'had',
      'bilateral',
      'chronic',
      'and',
      '(',
      ')',
      '(CKD)',
      '\n',
      '.',
      ',',
      '|',
      '5 mg',
    ];
    const piece = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...glue));
    const options = fc.record({
      to: fc.constantFrom('lay', 'expert'),
      terms: fc.constantFrom('auto', 'replace', 'explain'),
    });
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 14 }), options, async (pieces, chosen) => {
      const { input, output, edits } = await rewriter.rewrite(pieces.join(' '), chosen);
      expect(output.split('\n').length).toBe(input.split('\n').length);
      expect(
        edits.every(
          ({ start, end, original }, i) => start >= (edits[i - 1]?.end ?? 0) && input.slice(start, end) === original,
        ),
      ).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 4000 });
  });
});

describe("a user's terms", () => {
  const outputWith = async (options, text, settings) =>
    (await (await createRewriter(options)).rewrite(text, settings)).output;

  test("win over the glossary's, and change its version", async () => {
    const options = { entries: [{ term: 'edema', plain: 'puffiness' }] };
    expect(await outputWith(options, 'Edema and emesis')).toBe('Puffiness and vomiting');
    const [own, bundled] = await Promise.all([await createRewriter(options), rewriter].map((one) => one.rewrite('')));
    expect(own.versions).not.toEqual(bundled.versions);
  });

  test('from a graph replace in both directions', async () => {
    const graph = { edges: [{ concept: 'C1', expert: 'edema', lay: 'puffiness' }] };
    expect(await outputWith({ graph }, 'Edema')).toBe('Puffiness');
    expect(await outputWith({ graph }, 'puffiness', { to: 'expert' })).toBe('edema');
  });

  test('to keep stay, also inside a longer term', async () => {
    expect(await outputWith({ keep: ['edema', 'MS'] }, 'Peripheral edema and emesis in MS')).toBe(
      'Peripheral edema and vomiting in MS',
    );
  });

  test('of another field take the place of the medical ones', async () => {
    const glossary = [
      { term: 'a tort', plain: 'a civil wrong' },
      { term: 'remit', plain: 'send', grammar: 'verb', context: '~payment' },
    ];
    const text = 'Torts cause edema. She remitted the payment. It remits.';
    expect(await outputWith({ glossary }, text)).toBe('Civil wrongs cause edema. She sent the payment. It remits.');
  });
});
