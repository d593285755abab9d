import { readFileSync } from 'node:fs';
import { parseGraph } from '@kba/umls-graph';
import { expect, test } from 'vitest';
import { kba, scratch, summaryOf, TINY } from '../harness.js';

const at = scratch();
const run = (...settings) =>
  kba(['run', 'examples/tenancy/recipe.json', '--out', at('run'), '--set', ...TINY, ...settings]);

test('a recipe runs with no lexicon and a task of its own, and its proposed terms can be fed back in', () => {
  expect(run().status).toBe(0);
  expect(summaryOf(at('run'), 'noise')['run-together'].count).toBeGreaterThan(100);
  const proposed = at('run', 'proposed-terms.tsv');
  const { edges } = parseGraph(readFileSync(proposed, 'utf8'));
  expect(edges.map(({ expert, lay }) => `${expert} > ${lay}`)).toEqual(
    expect.arrayContaining(['premises > flat', 'prior to > before']),
  );

  expect(run(`graph.file=${proposed}`, 'noise.tasks=[kba,mask]', 'noise.minPerEdge=12', 'noise.draws=1').status).toBe(
    0,
  );
  expect(summaryOf(at('run'), 'noise').kba.count).toBeGreaterThan(12 * edges.length);
  expect(summaryOf(at('run'), 'recall')).toMatchObject([{ to: 'lay', edges: edges.length }, { to: 'expert' }]);
});

test('with no lexicon, the default tasks leave out kba and say so', () => {
  const { status, stderr } = run('noise.tasks=null');
  expect([status, Object.keys(summaryOf(at('run'), 'noise'))]).toEqual([0, ['mask', 'switch', 'delete']]);
  expect(stderr).toContain('There is no lexicon, so the kba task is left out');
});
