import { checkFacts } from '@kba/style-metrics';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledEntries } from './glossary.js';
import { createRewriter } from './index.js';

describe('the glossary', async () => {
  const rewriter = await createRewriter();
  const outputOf = async (text, options) => (await rewriter.rewrite(text, options)).output;

  test.each([
    ['An erythematous rash.', 'A red rash.'],
    ['Chronic kidney disease (CKD) is mild.', 'Chronic kidney disease (CKD, long-term kidney damage) is mild.'],
    ['Myalgias are common.', 'Muscle pains are common.'],
    ['No dyspnea on 5 mg b.i.d.', 'No shortness of breath on 5 mg twice a day.'],
    ['Take 5 mg p.o. b.i.d. PRN. Then rest.', 'Take 5 mg by mouth twice a day as needed. Then rest.'],
    ['Hypertension, and more hypertension.', 'Hypertension (high blood pressure), and more hypertension.'],
    ['Renal and hepatic function; the cause is renal.', 'Kidney and liver function; the cause is renal.'],
    ['- edema of the lower\r\n  extremities\r\n', '- swelling of the\r\n  legs\r\n'],
    ['a non-productive\ncough', 'a dry\ncough'],
  ])('rewrites %j', async (text, expected) => {
    expect(await outputOf(text)).toBe(expected);
  });

  test.each([
    'hypertension (high blood pressure), and hypertension again',
    'shortness of breath (dyspnea)',
    'Hematuria means blood in the urine.',
    'a slow thyroid gland (hypothyroidism)',
    'sepsis (a very bad infection)',
    'an adverse effect on sleep',
    'non-cardiac pain',
    'chronic fatigue syndrome',
    'See https://example.org/edema or write to PO Box 3.',
    'They made a bid.',
  ])('leaves %j alone', async (text) => {
    expect(await outputOf(text)).toBe(text);
  });

  test.each([
    [{ terms: 'replace' }, 'hypertension (high blood pressure)', 'high blood pressure'],
    [{ terms: 'replace' }, 'pulmonary hypertension', 'high blood pressure in the lungs'],
    [
      { terms: 'replace' },
      'He had pneumonia and an old myocardial infarction.',
      'He had a lung infection and an old heart attack.',
    ],
    [{ terms: 'explain' }, 'Mild edema.', 'Mild edema (swelling).'],
    [{ to: 'expert' }, 'Shortness of breath after a heart attack.', 'Dyspnea after a myocardial infarction.'],
    [{ to: 'expert' }, 'Hay fever and a cut.', 'Hay fever and a cut.'],
  ])('with %j rewrites %j', async (options, text, expected) => {
    expect(await outputOf(text, options)).toBe(expected);
  });

  test('an ambiguous term is left alone, with a warning that does not quote it', async () => {
    const { output, warnings } = await rewriter.rewrite('Known MS.');
    expect(output).toBe('Known MS.');
    expect(warnings).toEqual([{ kind: 'ambiguous', start: 6, end: 8, message: expect.not.stringContaining('MS') }]);
  });

  test('edits point into the input, and the result names the glossary', async () => {
    const { edits, versions } = await rewriter.rewrite('No emesis.');
    expect(edits).toEqual([{ kind: 'replace', start: 3, end: 9, original: 'emesis', replacement: 'vomiting' }]);
    expect(versions).toEqual({ glossary: expect.stringMatching(/^[0-9a-f]{12}$/) });
  });

  test('edits never overlap, however terms and brackets are combined', async () => {
    const terms = bundledEntries().flatMap(({ term, plain }) => [term, plain]);
    const piece = fc.oneof(fc.constantFrom(...terms), fc.constantFrom('a', 'An', '(', ')', '(CKD)', '\n', '.'));
    const options = fc.record({
      to: fc.constantFrom('lay', 'expert'),
      terms: fc.constantFrom('auto', 'replace', 'explain'),
    });
    const property = fc.asyncProperty(fc.array(piece), options, async (pieces, chosen) => {
      const { input, edits } = await rewriter.rewrite(pieces.join(' '), chosen);
      return edits.every(
        ({ start, end, original }, i) => start >= (edits[i - 1]?.end ?? 0) && input.slice(start, end) === original,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test('has no term twice, and no plain phrase that brings in a side or a unit', () => {
    const entries = bundledEntries();
    expect(entries.filter(({ term }, i) => entries.findIndex((other) => other.term === term) < i)).toEqual([]);
    const risky = ({ term, plain }) => checkFacts(term, plain).some(({ kind }) => kind === 'side' || kind === 'unit');
    expect(entries.filter(risky)).toEqual([]);
  });

  test("a graph's edges win over it, in both directions", async () => {
    const own = await createRewriter({ graph: { edges: [{ concept: 'C1', expert: 'edema', lay: 'puffiness' }] } });
    expect((await own.rewrite('Edema and emesis')).output).toBe('Puffiness and vomiting');
    expect((await own.rewrite('puffiness', { to: 'expert' })).output).toBe('edema');
  });

  test('an unknown choice lists the valid ones', async () => {
    await expect(outputOf('a', { to: 'simple' })).rejects.toThrow('one of lay, expert');
  });
});

describe('a generator', () => {
  const source = 'Do not give 5 mg for emesis in the morning.';
  const rewriteWith = async (candidates, extra = {}) => {
    const generate = async (texts) =>
      texts.map(() => candidates.map((text) => ({ text, finished: !text.endsWith('…') })));
    return (await createRewriter({ model: { generate, ...extra } })).rewrite(`# Plan\n\n- ${source}\n`);
  };

  test('rewrites the sentences, and the rest of the document stays', async () => {
    const { output, edits, warnings } = await rewriteWith(['Do not give 5 mg when throwing up in the morning.']);
    expect(output).toBe('# Plan\n\n- Do not give 5 mg when throwing up in the morning.\n');
    expect(edits).toEqual([
      { kind: 'model', start: 27, end: 37, original: 'for emesis', replacement: 'when throwing up' },
    ]);
    expect(warnings).toEqual([]);
  });

  test.each([
    ['Do give 5 mg for vomiting in the morning.', 'negation'],
    ['Do not give 50 mg for vomiting in the morning.', 'number'],
    ['Do not give 5 mg for vomiting in the…', 'never ended'],
    ['Do not give 5 mg for [UNK] in the morning.', 'symbol'],
    ['Not 5 mg.', 'dropped most'],
    ['Do not give 5 mg in the morning in the morning.', 'repeats'],
  ])('that writes %j gives way to the glossary', async (candidate, reason) => {
    const { output, warnings } = await rewriteWith([candidate]);
    expect(output).toBe('# Plan\n\n- Do not give 5 mg for vomiting in the morning.\n');
    expect(warnings).toEqual([
      { kind: 'fallback', start: 10, end: 10 + source.length, message: expect.stringContaining(reason) },
    ]);
  });

  test('keeps the line breaks of a wrapped sentence', async () => {
    const generate = async () => [[{ text: 'She had fainting and swelling of the legs today.', finished: true }]];
    const { output } = await (await createRewriter({ model: { generate } })).rewrite(
      'She had\nsyncope and edema of the lower\nextremities today.',
    );
    expect(output).toBe('She had\nfainting and swelling of the\nlegs today.');
  });

  test('has its best candidate without an objection used', async () => {
    const { output } = await rewriteWith([
      'Give 5 mg for sickness in the morning.',
      'Never give 5 mg for sickness in the morning.',
    ]);
    expect(output).toContain('Never give 5 mg');
  });

  test('never gets a sentence that is too long for it', async () => {
    expect((await rewriteWith([source], { fits: () => false })).warnings[0].message).toContain('too long');
  });
});
