import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kba, scratch, summaryOf, TINY } from '../harness.js';

const at = scratch();

test('every stage runs on the real corpora, with a tiny model', () => {
  const { status, stderr } = kba([
    'run',
    'examples/cochrane/recipe.json',
    '--out',
    at('run'),
    '--set',
    ...TINY,
    'score.to=[lay]',
  ]);
  expect(status, stderr).toBe(0);
  expect(summaryOf(at('run'), 'corpus')).toEqual({ expert: 12_473, lay: 8562 });
  const { edges } = JSON.parse(readFileSync(at('run', 'graph.json'), 'utf8'));
  expect(edges).toContainEqual(expect.objectContaining({ expert: 'dyspnoea', lay: 'shortness of breath' }));
  const { pairs, sameDocument } = summaryOf(at('run'), 'mine');
  expect(pairs).toBeGreaterThan(1500);
  expect(sameDocument).toBeGreaterThan(0.9);
  expect(summaryOf(at('run'), 'score').find(({ system }) => system === 'copy').sari.score).toBeCloseTo(16.28, 2);
});

test('a hub model mines the pairs of the quickstart sample', () => {
  const set = ['mine.embedder=Xenova/all-MiniLM-L6-v2', 'mine.threshold=1.1'];
  const { status, stderr } = kba([
    'run',
    'examples/quickstart/recipe.json',
    '--out',
    at('hub'),
    '--until',
    'mine',
    '--set',
    ...set,
  ]);
  expect(status, stderr).toBe(0);
  expect(readFileSync(at('hub', 'pairs.jsonl'), 'utf8')).toContain(
    '"expert":"Malaria causes pyrexia that comes and goes.","lay":"Malaria causes fever that comes and goes."',
  );
});
