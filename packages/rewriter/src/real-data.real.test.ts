import { join } from 'node:path';
import { readPairs } from '@kba/corpus/node';
import { sari } from '@kba/style-metrics';
import { describe, expect, test } from 'vitest';
import { createRewriter } from './index.js';

const rewriter = await createRewriter();
const hasError = (source, output) => rewriter.check(source, output).some(({ severity }) => severity === 'error');

describe.each([
  { name: 'clinical-notes/valid', add: 10, alarms: 0.05 },
  { name: 'plaba/valid', add: 3, alarms: 0.15 },
])('on $name', async ({ name, add, alarms }) => {
  const pairs = await readPairs(join(process.env.KBA_DATA, `${name}.jsonl`));
  const [sources, references] = [pairs.map(({ expert }) => expert[0]), pairs.map(({ lay }) => lay)];

  test(`the glossary's SARI has an add part of at least ${add}`, async () => {
    const outputs = (await rewriter.rewriteAll(sources, { terms: 'replace' })).map(({ output }) => output);
    expect(sari(sources, outputs, references).add).toBeGreaterThanOrEqual(add);
  });

  test("the fact check passes most of people's rewrites", () => {
    const verdicts = sources.flatMap((source, i) => references[i].map((output) => hasError(source, output)));
    expect(verdicts.filter(Boolean).length / verdicts.length).toBeLessThanOrEqual(alarms);
  });

  test.each([{ terms: 'auto' }, { terms: 'replace' }, { terms: 'explain' }, { to: 'expert' }])(
    "and all of the glossary's with %j",
    async (options) => {
      const rewrites = await rewriter.rewriteAll(options.to ? references.flat() : sources, options);
      expect(rewrites.filter(({ input, output }) => hasError(input, output))).toEqual([]);
    },
  );
});
