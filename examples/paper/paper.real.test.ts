import { expect, test } from 'vitest';
import { kba, scratch, summaryOf } from '../harness.js';
import { writeMsdFixture } from './msd-fixture.js';

const at = scratch();

test("the large model runs with the hub's cased BERT vocabulary, which ClinicalBERT shares", async () => {
  await writeMsdFixture(at('data'));
  const set = [
    'pretrain.steps=1',
    'finetune.steps=1',
    'model.hidden=512',
    'tokenizer.from=google-bert/bert-base-cased',
  ];
  const { status, stderr } = kba([
    'run',
    'examples/paper/recipe.json',
    '--data',
    at('data'),
    '--out',
    at('run'),
    '--set',
    ...set,
  ]);
  expect(status, stderr).toBe(0);
  expect(summaryOf(at('run'), 'tokenizer')).toEqual({ size: 28_996 });
});
