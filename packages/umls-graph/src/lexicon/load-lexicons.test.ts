import { expect, test } from 'vitest';
import { buildGraph, loadLexicons, parseLexicon, readLexicon } from '../index.js';

const name = (cui, term, { language = 'ENG', source = 'MSH', type = 'SY', status = 'S', suppress = 'N' } = {}) =>
  `${cui}|${language}|${status}|L1|PF|S1|Y|A1||||${source}|${type}|D1|${term}|0|${suppress}||\n`;
const MRCONSO = [
  name('C0000001', 'Dyspnea', { status: 'P' }),
  name('C0000001', 'Dyspnea', { source: 'NCI' }),
  name('C0000001', 'shortness of breath', { source: 'CHV', type: 'PT' }),
  name('C0000001', '"air" hunger', { source: 'NCI' }),
  name('C0000001', 'Dyspnea NOS', { suppress: 'O' }),
  name('C0000001', 'Dyspnée', { language: 'FRE', source: 'MSHFRE', status: 'P' }),
  name('C0000002', 'Aspirin', { status: 'P' }),
  name('C0000003', 'Edema', { status: 'P' }),
].join('');
const MRSTY = 'C0000001|T184|A2.2.2|Sign or Symptom|AT1||\nC0000002|T121|A1.4|Pharmacologic Substance|AT2||\n';
const MRDEF = 'C0000001|A2|AT3||MSHFRE|Gêne.|N||\nC0000001|A1|AT4||MSH|Hard breathing.|N||\n';
const chvRow = (term, disparaged) =>
  `C0000003\t${term}\tEdema\tswelling\tFluid in tissue.\tno\tno\t${disparaged}\t-1\t-1\t-1\t-1\t-1\t1\t2\n`;
const CHV = chvRow('swelling', 'no') + chvRow('dropsy', 'no') + chvRow('adema', 'yes');
const OBO = `[Term]\nid: X:0\nname: All\n\n[Term]\nid: X:1\nname: Sign\nis_a: X:0\n
[Term]\nid: X:2\nname: Breathlessness\ndef: "No air." []\nxref: UMLS:C0000001\nis_a: X:1 ! Sign\n`;

const terms = (entries) => entries.map(({ term, style }) => (style ? `${term}:${style}` : term));
const load = (texts, options) =>
  loadLexicons(
    texts.map((text) => ({ text, file: 'f' })),
    options,
  );

test('MRCONSO is filtered by language, source and suppression', () => {
  const read = (options) => terms(parseLexicon(MRCONSO, options));
  expect(read()).toEqual([
    'Dyspnea:expert',
    'shortness of breath:lay',
    '"air" hunger',
    'Aspirin:expert',
    'Edema:expert',
  ]);
  expect(read({ languages: ['fre'] })).toEqual(['Dyspnée:expert']);
  expect(read({ sources: ['NCI'] })).toEqual(['Dyspnea:expert', '"air" hunger']);
  expect(read({ languages: [], suppressed: true })).toEqual(expect.arrayContaining(['Dyspnea NOS', 'Dyspnée:expert']));
});

test('the Consumer Health Vocabulary gives both preferred names, and no disparaged term', () => {
  expect(terms(parseLexicon(CHV))).toEqual(['Edema:expert', 'swelling:lay', 'dropsy']);
  expect(parseLexicon(CHV, { suppressed: true }).at(-1)).toEqual({
    concept: 'C0000003',
    term: 'adema',
    definition: 'Fluid in tissue.',
  });
});

test.each([MRCONSO, CHV, OBO])('format %# reads the same from bytes that come seven at a time', async (text) => {
  const long = `\uFEFF${text}${'\n'.repeat(5000)}${text}`.replaceAll('\n', '\r\n');
  const bytes = new TextEncoder().encode(long);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, i) => bytes.subarray(7 * i, 7 * i + 7));
  const entries = [];
  for await (const part of readLexicon(pieces, { languages: [] })) entries.push(...part.entries);
  expect(terms(entries)).toEqual(terms(parseLexicon(long, { languages: [] })));
  expect(entries.length).toBeGreaterThan(3);
});

test('lexicons merge by CUI in any order, with their semantic type and definition', async () => {
  const lexicon = await load([MRDEF, MRSTY, MRCONSO, OBO, CHV]);
  expect(lexicon.find(({ term }) => term === 'Breathlessness')).toMatchObject({
    concept: 'C0000001',
    kind: 'Sign or Symptom',
    definition: 'Hard breathing.',
  });
  expect(buildGraph([], { lexicon, method: 'labels' }).edges.map(({ expert, lay }) => [expert, lay])).toEqual([
    ['dyspnea', 'shortness of breath'],
    ['edema', 'swelling'],
  ]);
  expect((await load([OBO])).at(-1)).toEqual({
    concept: 'X:2',
    term: 'Breathlessness',
    style: 'expert',
    kind: 'Sign',
    definition: 'No air.',
  });
});

test('two terms of an ontology that share a CUI stay apart', async () => {
  const lexicon = await load([MRCONSO, `${OBO}\n[Term]\nid: X:3\nname: Panting\nxref: UMLS:C0000001\n`]);
  expect(lexicon.slice(-2).map(({ concept }) => concept)).toEqual(['X:2', 'X:3']);
});

test('semantic types choose concepts by id or name', async () => {
  expect(terms(await load([MRCONSO, MRSTY], { semanticTypes: ['pharmacologic substance'] }))).toEqual([
    'Aspirin:expert',
  ]);
  expect(await load([MRCONSO, MRSTY, 'concept,term\nmine,own\n'], { semanticTypes: ['T184'] })).toHaveLength(4);
});

test('with a corpus, UMLS keeps only what may occur in it and what labels can pair', async () => {
  expect(terms(await load([MRCONSO], { corpus: ['two aspirins'] }))).toEqual([
    'Dyspnea:expert',
    'shortness of breath:lay',
    'Aspirin:expert',
  ]);
  expect(terms(await load([MRCONSO, 'cui,term,style\nC0000003,puffiness,lay'], { corpus: [] }))).toContain(
    'Edema:expert',
  );
});

test.each([
  [[`${MRCONSO}C0000004|ENG|P`], {}, 'f, line 9: the row has 2 fields, but MRCONSO has 18'],
  [[MRCONSO], { sources: ['MESH'] }, 'no row has the source MESH. Choose from CHV, MSH, MSHFRE, NCI'],
  [[MRCONSO], { languages: ['en'] }, 'no row has the language EN. Choose from ENG, FRE'],
  [[MRCONSO], { semanticTypes: ['T184'] }, 'Semantic types are in MRSTY.RRF'],
  [[MRCONSO, MRSTY], { semanticTypes: ['Sign'] }, 'no concept has the semantic type "sign"'],
  [['C0000001|A1|R|\n'], {}, 'Give MRCONSO, MRSTY or MRDEF'],
  [[`${CHV}C0000004\tcut\n`], {}, 'f, line 4: a row of the Consumer Health Vocabulary'],
])('fault %# is an error that says where and what to do', async (texts, options, message) => {
  await expect(load(texts, options)).rejects.toThrow(message);
});
