import { expect, test } from 'vitest';
import { buildGraph, parseGraph } from './index.js';

const lexiconOf = (concepts) =>
  Object.entries(concepts).flatMap(([concept, terms]) => terms.map((term) => ({ concept, term })));
const corpusOf = (expert, lay) => [
  ...expert.map((text) => ({ text, style: 'expert' })),
  ...lay.map((text) => ({ text, style: 'lay' })),
];

test("each style's most frequent phrasing makes the edge", () => {
  const lexicon = lexiconOf({ C1: ['Dyspnea', 'shortness of breath', 'breathlessness'] });
  const corpus = corpusOf(
    ['Dyspnea at rest.', 'Dyspnea again.', 'No breathlessness.'],
    ['Shortness of breath, then more shortness of\nbreath.', 'It is called dyspnea.'],
  );
  expect(buildGraph(corpus, { lexicon }).edges).toEqual([
    {
      concept: 'C1',
      expert: 'dyspnea',
      lay: 'shortness of breath',
      evidence: { expert: { votes: 2, mentions: 3 }, lay: { votes: 2, mentions: 3 } },
    },
  ]);
});

test('every other concept that was seen has its reason', () => {
  const lexicon = lexiconOf({
    a: ['syncope'],
    b: ['cough'],
    c: ['tumour', 'tumors'],
    d: ['emesis', 'vomiting'],
    e: ['barfing', 'vomiting'],
    f: ['unseen'],
  });
  const graph = buildGraph(corpusOf(['syncope cough tumour emesis emesis barfing'], ['Cough tumors vomiting']), {
    lexicon,
    variantDistance: 2,
  });
  expect(graph.edges.map(({ concept }) => concept)).toEqual(['d']);
  expect(graph.dropped.map(({ concept, reason }) => `${concept} ${reason}`)).toEqual([
    'a one-style',
    'b same-term',
    'c variant',
    'e term-taken',
  ]);
});

test('a distance of 4 is a variant, and 5 is an edge', () => {
  const edges = (lay) =>
    buildGraph(corpusOf(['pain'], [lay]), { lexicon: lexiconOf({ C1: ['pain', lay] }) }).edges.length;
  expect([edges('painless'), edges('painfully')]).toEqual([0, 1]);
});

test('ties do not depend on the order of the corpus', () => {
  const lexicon = lexiconOf({ C1: ['pruritus', 'itching', 'scratchiness'] });
  const corpus = corpusOf(['itching', 'pruritus'], ['scratchiness', 'itching']);
  expect(buildGraph(corpus, { lexicon }).edges).toMatchObject([{ expert: 'pruritus', lay: 'scratchiness' }]);
  expect(buildGraph(corpus.toReversed(), { lexicon })).toEqual(buildGraph(corpus, { lexicon }));
});

test("with no lexicon, the sentences' own annotations vote", () => {
  const graph = buildGraph([
    { text: 'an MI today', style: 'expert', mentions: [{ concept: 'C1', start: 3, end: 5 }] },
    { text: 'Heart attack', style: 'lay', mentions: [{ concept: 'C1', start: 0, end: 12 }] },
  ]);
  expect(graph.edges).toMatchObject([{ expert: 'MI', lay: 'heart attack' }]);
  expect(parseGraph(JSON.stringify(graph))).toEqual(graph);
});

test.each([
  ['{"format":"kba-graph","version":2,"edges":[]}', 'Upgrade kba'],
  ['{"format":"kba-graph","version":1,"edges":[{"expert":"edema"}]}', 'edge 1 lacks'],
  ['null', 'not a term graph'],
  ['{', 'not valid JSON'],
])('the stored graph %s is refused', (text, message) => {
  expect(() => parseGraph(text, 'graph.json')).toThrow(message);
});
