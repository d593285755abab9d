import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadRecipe, recipeJsonSchema } from '../index.js';

const folder = mkdtempSync(join(tmpdir(), 'kba-'));
afterAll(() => rmSync(folder, { recursive: true }));

const RECIPE = `{
  "version": 1,
  "corpus": { "expert": "expert.txt", "lay": ["{data}/lay.txt"] },
  "model": { "hidden": 64 },
  "pretrain": { "steps": 10 },
  "finetune": { "steps": 10 },
  "score": { "pairs": "test.tsv" }
}`;

function load(text, options = {}) {
  writeFileSync(join(folder, 'recipe.json'), text);
  return loadRecipe(join(folder, 'recipe.json'), { data: 'corpora', ...options });
}

test("defaults are the paper's, and each path starts where its writer would expect", async () => {
  const set = { 'score.pairs': 'mine.tsv', 'model.hidden': null, 'tokenizer.from': 'owner/name' };
  expect(await load(`\uFEFF${RECIPE}`, { set })).toMatchObject({
    corpus: { expert: [join(folder, 'expert.txt')], lay: [resolve('corpora/lay.txt')] },
    score: { pairs: resolve('mine.tsv') },
    tokenizer: { from: 'owner/name' },
    model: { layers: 4, heads: 4, hidden: 256, maxLength: 100 },
    noise: { rate: 0.15 },
    mine: { k: 4 },
  });
});

test.each([
  ['"hidden"', '"hiden"', /line 4: "model.hiden" is not a known key. Did you mean "hidden"\?$/],
  ['"pretrain"', '"pretrian"', /line 5: "pretrian" is not a known key. Did you mean "pretrain"\?$/],
  ['"steps": 10', '"steps": 10, "learning_rate": 1', 'Did you mean "learningRate"?'],
  ['"hidden"', '"dropout"', 'Did you mean "pretrain.dropout" or "finetune.dropout" or'],
  ['"hidden"', '"colour"', 'layers, heads, hidden'],
  ['64', '"64"', 'line 4: "model.hidden" is not valid: expected number, received string.'],
  ['64', '63', 'hidden must be a multiple of heads'],
  ['"steps": 10', '', 'line 5: "pretrain.steps" is missing'],
  ['"version": 1,', '', '"version" is missing. Add it with the value 1.'],
  ['"version": 1', '"version": 2', 'this release reads version 1'],
  ['64 },', '64 }', 'line 5: comma expected'],
  ['"expert": "expert.txt", ', '', 'give both expert and lay'],
])('%s written as %j is an error that says where', async (from, to, message) => {
  await expect(load(RECIPE.replace(from, to))).rejects.toThrow(message);
});

test.each([
  [{ 'mine.treshold': 1 }, '--set mine.treshold: "mine.treshold" is not a known key. Did you mean "threshold"?'],
  [{ 'noise.tasks': ['scramble'] }, 'choose from kba, mask, switch'],
  [{ 'finetune.rehearse': ['copy'] }, 'only tasks that are in noise.tasks'],
])('the setting %j is checked too', async (set, message) => {
  await expect(load(RECIPE, { set })).rejects.toThrow(message);
});

test('{data} needs a folder', async () => {
  await expect(load(RECIPE, { data: '' })).rejects.toThrow(
    'line 3: "corpus.lay" is under {data}. Name that folder with --data',
  );
});

test('the published schema is current (npm run schema)', () => {
  expect(JSON.parse(readFileSync(new URL('../../recipe.schema.json', import.meta.url), 'utf8'))).toEqual(
    recipeJsonSchema(),
  );
});
