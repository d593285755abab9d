import { expect, test } from 'vitest';
import { createRewriter } from './index.js';

const source = 'Do not give 5 mg for emesis in the morning.';

async function rewriteWith(candidates, { text = `# Plan\n\n- ${source}\n`, model = {}, ...options } = {}) {
  const generate = async (texts) =>
    texts.map(() => candidates.map((one) => ({ text: one, finished: !one.endsWith('…') })));
  return (await createRewriter({ model: { generate, ...model }, ...options })).rewrite(text);
}

test('a generator rewrites the sentences, and the rest of the document stays', async () => {
  const { output, edits, warnings, versions } = await rewriteWith(
    ['Do not give 5 mg when throwing up in the morning.'],
    { model: { id: 'mine' } },
  );
  expect(output).toBe('# Plan\n\n- Do not give 5 mg when throwing up in the morning.\n');
  expect(edits).toEqual([
    { kind: 'model', start: 27, end: 37, original: 'for emesis', replacement: 'when throwing up' },
  ]);
  expect([warnings, versions.model]).toEqual([[], 'mine']);
});

test.each([
  ['Do give 5 mg for vomiting in the morning.', 'negation'],
  ['Do not give 50 mg for vomiting in the morning.', 'number'],
  ['Do not give 5 mg for vomiting in the…', 'never ended'],
  ['Do not give 5 mg for [UNK] in the morning.', 'symbol'],
  ['Do not give 5 mg for **vomiting** in the morning.', 'emphasis'],
  ['Do not give 5 mg for the sickness for the sickness for the sickness in the morning.', 'repeats'],
])('a generator that writes %j gives way to the glossary', async (candidate, reason) => {
  const { output, warnings } = await rewriteWith([candidate]);
  expect(output).toBe('# Plan\n\n- Do not give 5 mg for vomiting in the morning.\n');
  expect(warnings).toEqual([
    { kind: 'fallback', start: 10, end: 10 + source.length, message: expect.stringContaining(reason) },
  ]);
  expect(warnings[0].message).not.toMatch(/vomiting|emesis|mg/);
});

test('so does one that drops most of a sentence, or a term to keep', async () => {
  const dropped = await rewriteWith(['Rest.'], { text: 'She should rest at home and call the clinic.' });
  const replaced = await rewriteWith(['Do not give 5 mg for vomiting in the morning.'], { keep: ['emesis'] });
  expect(dropped.warnings[0].message).toContain('dropped most');
  expect([replaced.warnings[0].message, replaced.edits]).toEqual([expect.stringContaining('term to keep'), []]);
});

test.each([
  ['Patients with hemoglobin < 8 g/dL stayed in the ward.', 'Patients with normal hemoglobin stayed in the ward.'],
  ['Patients with a score > 4 stayed in the ward.', 'Patients with a score stayed in the ward.'],
  ['Patients on warfarin and aspirin stayed in the ward.', 'Patients on warfarin stayed in the ward.'],
])('so does one that leaves a measurement or a drug out of %j', async (text, candidate) => {
  expect((await rewriteWith([candidate], { text })).warnings[0].message).toContain('changed a fact');
});

test('the best candidate without an error is used', async () => {
  const { output } = await rewriteWith([
    'Give 5 mg for sickness in the morning.',
    'Never give 5 mg for sickness in the morning.',
    source,
  ]);
  expect(output).toContain('Never give 5 mg');
});

test('a sentence that is too long never reaches the generator', async () => {
  expect((await rewriteWith([source], { model: { fits: () => false } })).warnings[0].message).toContain('too long');
});

test('a wrapped sentence reaches it as one line, and keeps its line breaks', async () => {
  const asked = [];
  const generate = async (texts) => asked.push(...texts) && ['She had fainting and swelling of the legs today.'];
  const { output } = await (await createRewriter({ model: { generate } })).rewrite(
    '> She had\n> syncope and edema of the lower\n> extremities today.',
  );
  expect(asked).toEqual(['She had syncope and edema of the lower extremities today.']);
  expect(output).toBe('> She had\n> fainting and swelling of the\n> legs today.');
});

test('headings, table cells and medication lines get the glossary only', async () => {
  const text = '# Emesis\n\n| Edema | It is mild. |\n\n- Aspirin 81 mg p.o. daily\n\nIt is mild.';
  const { output } = await rewriteWith(['It is slight.'], { text });
  expect(output).toBe('# Vomiting\n\n| Swelling | It is mild. |\n\n- Aspirin 81 mg by mouth daily\n\nIt is slight.');
});

test('a sentence with a dose is no medication line', async () => {
  const { output } = await rewriteWith(['Her sister takes 2 mg for sickness.'], {
    text: 'Her sister takes 2 mg for emesis.',
  });
  expect(output).toBe('Her sister takes 2 mg for sickness.');
});

test('a generator that skips a sentence is an error, not a slipped rewrite', async () => {
  const rewriter = await createRewriter({ model: { generate: async () => ['One.'] } });
  await expect(rewriter.rewrite('It hurts. It itches.')).rejects.toThrow('1 results for 2 sentences');
});
