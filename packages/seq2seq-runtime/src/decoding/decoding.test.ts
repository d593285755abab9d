import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchBeams } from './beam-search.js';
import { uniformAt } from './sampling.js';
import { resolveSettings } from './settings.js';
import { followPaths } from './single-paths.js';

const [END, A, B, C] = [0, 1, 2, 3];

/** Decodes with a model that is a function from the tokens so far to the probabilities of END, A, B and C. */
async function decode(model, options, count = 1, batches = []) {
  let rows = Array.from({ length: count }, () => []);
  const logits = async ({ parents, tokens }) => {
    rows = parents.map((parent, row) => [...rows[parent], tokens[row]]);
    batches.push(rows.length);
    return Float32Array.from(rows.flatMap((row) => model(row.slice(1)).map(Math.log)));
  };
  async function rank(move, k) {
    const all = await logits(move);
    const best = rows.flatMap((_, row) =>
      [END, A, B, C]
        .map((id) => [id, all[4 * row + id]])
        .sort((a, b) => b[1] - a[1] || 0)
        .slice(0, k),
    );
    return { ids: best.map(([id]) => id), logProbabilities: best.map(([, value]) => value) };
  }
  const settings = resolveSettings({ start: END, ends: [END], longest: 6, defaults: {} }, options);
  const inputs = rows.map((_, index) => ({ index, ids: [] }));
  return (settings.beams > 1 ? searchBeams : followPaths)({ logits, rank }, inputs, settings, { check() {} });
}

const toy = (ids) =>
  ids.length === 0 ? [0, 0.6, 0.4, 0] : ids[0] === A ? [0.4, 0.3, 0.2, 0.1] : [0.9, 0.05, 0.03, 0.02];

test('greedy takes the likelier first token, and two beams the likelier whole', async () => {
  expect((await decode(toy, {}))[0]).toMatchObject([{ ids: [A, END], score: expect.closeTo(Math.log(0.24)) }]);
  expect((await decode(toy, { beams: 2, hypotheses: 2, earlyStopping: true }))[0]).toMatchObject([
    { ids: [B, END], score: expect.closeTo(Math.log(0.36)) },
    { ids: [A, END] },
  ]);
});

test('enough beams find the best of all outputs, at any length penalty', async () => {
  const property = fc.asyncProperty(fc.nat(), fc.constantFrom(0, 0.6, 1, 2), async (seed, lengthPenalty) => {
    const model = (ids) => {
      const weights = [END, A, B, C].map((id) => uniformAt(seed, id, ...ids) + 0.01);
      return weights.map((weight) => weight / weights.reduce((a, b) => a + b));
    };
    const best = (ids, score) =>
      ids.at(-1) === END || ids.length === 3
        ? score / ids.length ** lengthPenalty
        : Math.max(...model(ids).map((p, id) => best([...ids, id], score + Math.log(p))));
    const [[{ score, ids }]] = await decode(model, { beams: 40, maxLength: 3, lengthPenalty, earlyStopping: 'never' });
    expect(score / ids.length ** lengthPenalty).toBeCloseTo(best([], 0), 5);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  [{}, [0.1, 0.5, 0.25, 0.15]],
  [{ topK: 0 }, [0.1, 0.5, 0.25, 0.15]],
  [{ topK: 2 }, [0, 2 / 3, 1 / 3, 0]],
  [{ topP: 0.8 }, [0, 5 / 9, 2.5 / 9, 1.5 / 9]],
  [{ temperature: 0.5 }, [0.01, 0.25, 0.0625, 0.0225].map((square) => square / 0.345)],
  [{ banned: [A] }, [0.2, 0, 0.5, 0.3]],
])('samples with %j have the right shares', async (options, shares) => {
  const [paths] = await decode(() => [0.1, 0.5, 0.25, 0.15], {
    ...options,
    sample: true,
    seed: 1,
    maxLength: 1,
    hypotheses: 4000,
  });
  for (const [id, share] of shares.entries()) {
    expect(Math.abs(paths.filter(({ ids }) => ids[0] === id).length / 4000 - share)).toBeLessThanOrEqual(
      share && 0.025,
    );
  }
});

test.each([1, 3])('bans hold with %i beams', async (beams) => {
  const idsWith = async (options) => (await decode(() => [0.001, 0.7, 0.2, 0.099], { beams, ...options }))[0][0].ids;
  expect(await idsWith({})).toEqual([A, A, A, A, A, A]);
  expect(await idsWith({ banned: [A] })).toEqual([B, B, B, B, B, B]);
  expect(String(await idsWith({ banned: [[A, A]] }))).toMatch(/^(?!.*1,1).*1/);
  expect((await idsWith({ noRepeatNgram: 1 })).toSorted()).toEqual([A, B, C]);
  expect(await idsWith({ banned: [END, A, B, C] })).toEqual([]);
});

test('a logits processor sees the output so far, and steers it', async () => {
  const logitsProcessor = (values, { output }) => {
    values[[C, B, END][output.length]] += 100;
  };
  expect((await decode(() => [0.1, 0.7, 0.1, 0.1], { logitsProcessor }))[0][0].ids).toEqual([C, B, END]);
});

test('rows leave the batch as they end', async () => {
  const batches = [];
  const logitsProcessor = (values, { index, output }) => {
    if (output.length === index) values[END] = 0;
  };
  await decode(() => [0.1, 0.7, 0.1, 0.1], { logitsProcessor }, 3, batches);
  expect(batches).toEqual([3, 2, 1]);
});
