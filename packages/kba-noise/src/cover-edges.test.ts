import { createSwapper } from '@kba/umls-graph';
import { expect, test } from 'vitest';
import { coverEdges, edgeRecall } from './index.js';

const edge = (expert, lay, kind) => ({ concept: expert, expert, lay, kind });
const graph = {
  edges: [
    edge('edema', 'swelling', 'sign'),
    edge('syncope', 'fainting', 'sign'),
    edge('analgesic', 'painkiller', 'drug'),
  ],
  dropped: [{ concept: 'aspirin', expert: 'aspirin', reason: 'same-term', kind: 'drug' }],
};
const corpus = ['expert', 'lay'].flatMap((style) =>
  [1, 2, 3, 4, 5].flatMap((day) => [
    { text: `There was an ${style === 'lay' ? 'odd swelling' : 'edema'} on day ${day}.`, style },
    { text: `She went on with aspirin for ${day} weeks.`, style },
  ]),
);

test('every edge gets its minimum in each direction, in sentences that had a term of its kind', () => {
  const examples = [...coverEdges(graph, corpus, { minimum: 3 })];
  const of = (concept, style) =>
    examples.filter((example) => example.style === style && example.swaps[0].edge.concept === concept);
  expect(graph.edges.map(({ concept }) => [of(concept, 'expert').length, of(concept, 'lay').length])).toEqual([
    [0, 0],
    [3, 3],
    [3, 3],
  ]);
  expect(new Set(examples.map(({ target }) => target)).size).toBe(12);
  for (const { input, target } of of('syncope', 'expert'))
    expect(`${input} ${target}`).toMatch(/^There was a fainting on day (\d)\. There was a syncope on day \1\.$/);
  for (const { target } of of('analgesic', 'lay')) expect(target).toMatch(/^She went on with painkiller/);
  for (const { target } of of('analgesic', 'expert')) expect(target).toMatch(/^She went on with analgesic/);
});

test('it counts the examples that there are, and takes other kinds of sentence when its own run out', () => {
  expect([...coverEdges(graph, corpus, { minimum: 1, examples: [] })]).toHaveLength(6);
  expect([...coverEdges(graph, corpus, { minimum: 8 })]).toHaveLength(2 * (3 + 8 + 8));
});

test('edge recall is the share of edges that a model swaps', async () => {
  const recallOf = async (rewrite) =>
    (await edgeRecall(graph, corpus, { to: 'lay', rewrite: (texts) => texts.map(rewrite) })).recall;
  const knowing = (edges) => (text) => createSwapper({ edges })(text, { to: 'lay' }).text;
  expect(await recallOf(knowing(graph.edges))).toBe(1);
  expect(await recallOf(knowing(graph.edges.slice(1)))).toBe(2 / 3);
  expect(await recallOf((text) => text)).toBe(0);
  expect(await recallOf((text) => `${text} swelling fainting painkiller`)).toBe(0);
});
