import { expect, test } from 'vitest';
import { EXPECTED, largestError } from '../fixtures/bert-vectors.js';

test("the sum of bert-base-cased's last four layers is that of Transformers", async () => {
  expect(await largestError('google-bert/bert-base-cased', EXPECTED.base)).toBeLessThan(1e-3);
});
