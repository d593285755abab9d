import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { readPairs } from '@kba/corpus/node';
import { createRewriter } from '@kba/rewriter';
import { loadModel } from '@kba/seq2seq-runtime';
import { sari } from '@kba/style-metrics';
import { afterAll, expect, test } from 'vitest';
import { KBA, kba, scratch } from './harness.js';
import { freePort } from './redis.js';

const at = scratch();
const rewriter = await createRewriter({ model: 'medical', device: 'cpu' });
afterAll(() => rewriter.dispose());

test('it does better than the glossary on sentences that it has not seen, and changes no fact', async () => {
  const pairs = (await readPairs(join(process.env.KBA_DATA, 'plaba/valid.jsonl'))).filter((_, i) => i % 24 === 0);
  const sources = pairs.map(({ expert }) => expert[0]);
  const outputsOf = async (one) => (await one.rewriteAll(sources)).map(({ output }) => output);
  const [medical, glossary] = [await outputsOf(rewriter), await outputsOf(await createRewriter())];
  const [ours, theirs] = [medical, glossary].map(
    (outputs) =>
      sari(
        sources,
        outputs,
        pairs.map(({ lay }) => lay),
      ).score,
  );
  expect(ours).toBeGreaterThan(theirs + 5);
  expect(
    sources.flatMap((source, i) => rewriter.check(source, medical[i])).filter(({ severity }) => severity === 'error'),
  ).toEqual([]);
});

test('prose goes to the model, and medication lines and cells to the glossary alone', async () => {
  const rest =
    '\n\n- Metformin 500 mg p.o. b.i.d.\n\n| Test | Finding |\n| --- | --- |\n| Skin | The lesion was erythematous |\n';
  const { output, edits } = await rewriter.rewrite(
    `These findings demonstrate that dyspnea is a frequent manifestation of the condition.${rest}`,
  );
  expect(edits[0].kind).toBe('model');
  expect(output).not.toContain('dyspnea');
  expect(output.slice(output.indexOf('\n'))).toBe((await (await createRewriter()).rewrite(rest)).output);
});

test('an exported folder works with the hub unreachable and no cache, and writes symbols', async () => {
  expect(kba(['export', 'medical', '--precision', 'int8', '-o', at('export')]).status).toBe(0);
  const text = 'Pyrexia was observed in patients aged ≥ 65 years who received 5 μg daily.';
  const port = await freePort();
  const env = { ...process.env, HF_ENDPOINT: `http://127.0.0.1:${port}`, KBA_CACHE: at('empty') };
  const offline = (model) =>
    spawnSync(process.execPath, [KBA, 'rewrite', '--model', model, '--device', 'cpu', '--text', text], {
      env,
      encoding: 'utf8',
    });
  expect(offline('medical')).toMatchObject({ status: 2, stderr: expect.stringContaining('Check the network') });
  expect(offline(at('export'))).toMatchObject({ status: 0, stdout: `${(await rewriter.rewrite(text)).output}\n` });

  const model = await loadModel(at('export'), { device: 'cpu' });
  const values = [
    '< 5 mg',
    '≤ 5 mg',
    '≥ 5 mg',
    '5 ± 2 mg',
    '5 μg',
    '5 µg',
    '~ 5 mg',
    '10^9 cells',
    '{5} mg',
    '10⁹ cells',
  ];
  const written = await model.generate(
    values.map((value) => `Group A: ${value}.`),
    { style: 'expert' },
  );
  await model.dispose();
  expect(written.map(([one]) => one.text)).toEqual(
    values.map((value) => expect.stringContaining(value.match(/[^\w\s]/u)[0])),
  );
});
