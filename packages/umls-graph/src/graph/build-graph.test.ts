import { describe, expect, test } from 'vitest';
import { buildGraph, formatGraphTable, parseGraph, proposeEdges } from '../index.js';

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
      basis: 'vote',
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
  expect(() => parseGraph(text, { file: 'graph.json' })).toThrow(message);
});

test('a plural votes with its singular, and a vote may need more than one', () => {
  const options = { lexicon: lexiconOf({ C1: ['myalgia', 'myodynia', 'muscle pain', 'muscle pains'] }) };
  const corpus = corpusOf(['myalgias, myalgias, myodynia'], ['muscle pains, muscle pains, muscle pain']);
  expect(buildGraph(corpus, options).edges).toMatchObject([
    { expert: 'myalgia', lay: 'muscle pain', evidence: { lay: { votes: 3 } } },
  ]);
  expect(buildGraph(corpus, { ...options, minVotes: 3 }).dropped).toMatchObject([{ reason: 'rare' }]);
});

describe('labels', () => {
  const entries = (concept, expert, ...lays) => [
    { concept, term: expert, style: 'expert' },
    ...lays.map((term) => ({ concept, term, style: 'lay' })),
  ];
  const lexicon = [
    ...entries('a', 'Tortfeasor', 'Wrongdoer', 'Person at fault'),
    ...entries('b', 'Testament', 'Last will'),
    ...entries('c', 'Miranda warning', 'Reading of Miranda rights'),
    ...entries('d', 'Fine', 'Money penalty', 'Fine'),
    ...entries('e', 'Estoppel'),
  ];
  const shown = ({ edges }) => edges.map(({ expert, lay, basis }) => `${expert} > ${lay}, ${basis}`);

  test('make edges with no corpus, in the case that they have in a sentence', () => {
    const graph = buildGraph([], { lexicon, method: 'labels' });
    expect(shown(graph)).toEqual([
      'tortfeasor > wrongdoer, labels',
      'testament > last will, labels',
      'Miranda warning > reading of Miranda rights, labels',
    ]);
    expect(graph.dropped).toMatchObject([{ concept: 'd', reason: 'same-term' }]);
  });

  test('fill in where the vote gives nothing, or gets it backwards', () => {
    const corpus = corpusOf(['the tortfeasor left a last will'], ['the person at fault left a testament']);
    expect(shown(buildGraph(corpus, { lexicon, method: 'both' })).slice(0, 2)).toEqual([
      'tortfeasor > person at fault, vote',
      'testament > last will, labels',
    ]);
  });
});

describe('the table', () => {
  const evidence = { expert: { votes: 1200, mentions: 1300 }, lay: { votes: 1, mentions: 2 } };
  const graph = {
    format: 'kba-graph',
    version: 1,
    edges: [
      {
        concept: 'C1',
        expert: '=SUM(A1)',
        lay: '"naïve", sum',
        basis: 'vote',
        kind: 'K',
        definition: "'tis so",
        evidence,
      },
      { concept: 'C2', expert: '# of cells', lay: 'cell count' },
    ],
    dropped: [{ concept: 'C3', expert: 'syncope', reason: 'one-style' }],
  };
  const table = formatGraphTable(graph);

  test('loads as it was written, and no cell is a formula', () => {
    expect(parseGraph(table)).toEqual(graph);
    expect(table).not.toMatch(/(^|\t)"?=/m);
  });

  test('takes a review: edges turned off and on, new rows, and a spreadsheet’s way of saving', () => {
    const saved =
      'Reviewed\r\nLay;Expert;Use;Reason\r\nswelling;edema;NO;\r\nfainting;syncope;Yes;one-style\r\n;;;\r\n"high\r\nsugar";hyperglycemia;;\r\n';
    const { edges, dropped } = parseGraph(saved);
    expect(edges.map(({ lay }) => lay)).toEqual(['fainting', 'high sugar']);
    expect(dropped).toMatchObject([{ expert: 'edema', reason: 'rejected' }]);
  });

  test.each([
    [`${table}total\tCell-count\n`, 'g.tsv, line 5: the lay term is also on line 3'],
    [table.replace('\tno\t', '\tyes\t'), 'line 4: the lay cell is empty'],
    [table.replace('\tno\t', '\tmaybe\t'), 'line 4: the use cell must be yes or no'],
    [table.replace('kba-graph 1', 'kba-graph 2'), 'Upgrade kba'],
  ])('with fault %# is refused', (text, message) => {
    expect(() => parseGraph(text, { file: 'g.tsv' })).toThrow(message);
  });
});

test('phrases that keep replacing each other are proposed, with their negation, and chance ones are not', () => {
  const pairs = ['rent', 'tax', 'deposit', 'bill'].flatMap((thing, i) => [
    { expert: `The lessee pays the ${thing} prior to May.`, lay: `The tenant pays the ${thing} before May.` },
    {
      expert: `The ${thing} is insufficient and we will not wait.`,
      lay: `The ${thing} is not enough and we will not wait.`,
    },
    { expert: `It is ${'abcd'[i]}lpha today.`, lay: `It is ${'wxyz'[i]}omething today.` },
  ]);
  const { edges } = proposeEdges(pairs);
  expect(edges.map(({ expert, lay }) => `${expert} > ${lay}`)).toEqual([
    'insufficient > not enough',
    'lessee > tenant',
    'prior to > before',
  ]);
  expect(edges[1].evidence.expert).toEqual({ votes: 4, mentions: 4 });
});
