import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRecipe } from '@kba/pipeline';
import { beforeAll, expect, test } from 'vitest';
import { kba, ROOT, scratch, summaryOf } from '../harness.js';
import { writeMsdFixture } from './msd-fixture.js';

const at = scratch();
const RECIPE = join(ROOT, 'examples/paper/recipe.json');
// Only the step limits and the source of the vocabulary differ from the paper's settings.
const run = () =>
  kba([
    'run',
    RECIPE,
    '--data',
    at('data'),
    '--out',
    at('run'),
    '--set',
    'pretrain.steps=3',
    'finetune.steps=3',
    `tokenizer.from=${at('data', 'tokenizer')}`,
  ]);

beforeAll(() => writeMsdFixture(at('data')));

test('the recipe holds what the paper states, and none of our additions', async () => {
  const training = { learningRate: 1e-4, dropout: 0.5, warmup: 0, decay: 'none', clipNorm: 0 };
  expect(await loadRecipe(RECIPE, { data: at('data') })).toMatchObject({
    graph: { lexicon: [], variantDistance: 4 },
    noise: { tasks: ['kba', 'mask', 'switch', 'delete'], rate: 0.15, draws: 1 },
    mine: { k: 4, threshold: 1.06, vectors: { dimensions: 1024 } },
    model: { layers: 4, heads: 4, hidden: 256, maxLength: 100, copyGate: false },
    pretrain: training,
    finetune: { ...training, rehearse: [] },
  });
});

test('it runs at full size on files in the formats of MSD, LASER and BERT', () => {
  const { status, stderr } = run();
  expect(status, stderr).toBe(0);
  const { edges, dropped } = JSON.parse(readFileSync(at('run', 'graph.json'), 'utf8'));
  expect(edges.map(({ concept, expert, lay }) => `${concept} ${expert} = ${lay}`)).toEqual([
    'C0013404 dyspnea = shortness of breath',
    'C0020538 hypertension = high blood pressure',
    'C0033774 pruritus = itching',
  ]);
  expect(dropped).toMatchObject([
    { concept: 'C0002871', reason: 'variant' },
    { concept: 'C0027651', reason: 'same-term' },
  ]);
  expect(summaryOf(at('run'), 'mine')).toMatchObject({ pairs: 6, threshold: 1.06 });
  expect(Object.keys(summaryOf(at('run'), 'pretrain').examples)).toEqual(['kba', 'mask', 'switch', 'delete']);
  // Four encoder layers of 789,760 and four decoder layers of 1,053,440, two last norms, and the table with two styles.
  const table = (summaryOf(at('run'), 'tokenizer').size + 2) * 256;
  expect(summaryOf(at('run'), 'export').parameters).toBe(4 * 789_760 + 4 * 1_053_440 + 1024 + table);
  expect(summaryOf(at('run'), 'score')).toHaveLength(6);
});

test('vectors that do not match the corpus are an error that names both counts', () => {
  appendFileSync(at('data', 'msd', 'lay.laser'), new Float32Array(1024));
  expect(run().stderr).toContain('lay.laser holds 7 rows of 1024 values, but there are 6 lay sentences');
});
