import { expect, test } from 'vitest';
import { createMiner, exactSearch, minePairs } from './index.js';

const matrix = (...values) => ({ data: Float32Array.from(values), dimensions: 2 });
const vectors = { source: matrix(1, 0, 0, 1), target: matrix(1, 0, 0.6, 0.8) };
const named = (pairs) => pairs.map(({ source, target }) => source + target);

test('margins follow equation 3, with k clamped to the corpus', async () => {
  const pairs = await minePairs(['a', 'b'], ['x', 'y'], { vectors });
  expect(named(pairs)).toEqual(['ax', 'by']);
  expect(pairs[0].margin).toBeCloseTo(1.5384616, 6);
  expect(pairs[1].margin).toBeCloseTo(1.4545455, 6);
  expect(pairs[1].cosine).toBeCloseTo(0.8, 6);
});

test('a margin must be strictly above the threshold', async () => {
  const [, { margin }] = await minePairs(['a', 'b'], ['x', 'y'], { vectors });
  expect(named(await minePairs(['a', 'b'], ['x', 'y'], { vectors, threshold: margin }))).toEqual(['ax']);
  for (const retrieval of ['max', 'intersect', 'forward', 'backward'])
    expect(await minePairs(['a', 'b'], ['x', 'y'], { vectors, retrieval, threshold: 99 })).toEqual([]);
});

test('each sentence is used once, and candidates come from both directions', async () => {
  // Both sources do best with x, so b can only get y as y's candidate.
  const crowded = { source: matrix(1, 0, 1, 0.2), target: matrix(1, 0.05, -0.1, 1) };
  expect(named(await minePairs(['a', 'b'], ['x', 'y'], { vectors: crowded, threshold: 0 }))).toEqual(['ax', 'by']);
});

test('repeats are merged, blank lines and zero vectors never pair, and indices point at the right text', async () => {
  const source = matrix(0, 0, 1, 0, 1, 0, 1, 1, 0, 1);
  const pairs = await minePairs(['zero', 'a', 'a', ' ', 'b'], ['x', 'y'], { vectors: { ...vectors, source } });
  expect(pairs.map(({ sourceIndex }) => sourceIndex)).toEqual([1, 4]);
  expect(pairs[0].margin).toBeCloseTo(1.5384616, 6);
});

test('copies are dropped on request, and still use up their sentences', async () => {
  expect(await minePairs(['A b.', 'c'], ['a  b', 'y'], { vectors })).toHaveLength(2);
  expect(named(await minePairs(['A b.', 'c'], ['a  b', 'y'], { vectors, dropSimilar: 1, threshold: 0 }))).toEqual([
    'cy',
  ]);
  const near = [
    ['The trial had 120 patients in it.', 'c'],
    ['The trial had 120 patients in all.', 'y'],
  ];
  expect(await minePairs(...near, { vectors, dropSimilar: 1 })).toHaveLength(2);
  expect(named(await minePairs(...near, { vectors, dropSimilar: 0.8 }))).toEqual(['cy']);
});

test('a pair that a filter refuses leaves its sentences to other partners', async () => {
  const options = { vectors, threshold: 0 };
  expect(named(await minePairs(['a', 'bbbb'], ['xxxx', 'y'], { ...options, maxLengthRatio: 2 }))).toEqual(['ay']);
  expect(
    named(await minePairs(['a', 'b'], ['x', 'y'], { ...options, filter: ({ target }) => target === 'y' })),
  ).toEqual(['by']);
});

test('vectors may be rows, a matrix or a flat array, with or without texts', async () => {
  const expected = (await minePairs(['a', 'b'], ['x', 'y'], { vectors })).map((pair) => ({
    ...pair,
    source: undefined,
    target: undefined,
  }));
  expect(await minePairs(vectors.source, vectors.target)).toEqual(expected);
  expect(await minePairs(vectors.source.data, vectors.target.data, { dimensions: 2 })).toEqual(expected);
  expect(
    await minePairs(
      [[9, 0], Float64Array.of(0, 2), [9, 0]],
      [
        [1, 0],
        [3, 4],
      ],
    ),
  ).toEqual(expected);
  await expect(minePairs(vectors.source.data, vectors.target.data)).rejects.toThrow('Set dimensions');
});

test('aligned pairs are scored in order, and each source gets its best target', async () => {
  const miner = await createMiner(['a', '', 'b', 'a'], ['y', 'x', 'y', 'x'], {
    vectors: { source: matrix(1, 0, 0, 0, 0, 1, 1, 0), target: matrix(0.6, 0.8, 1, 0, 0.6, 0.8, 1, 0) },
  });
  expect((await miner.score()).map(({ margin }) => margin)).toEqual(
    [0.8, Number.NaN, 1.4545455, 1.5384616].map((margin) => (margin ? expect.closeTo(margin, 6) : margin)),
  );
  expect((await miner.search()).map((pair) => pair && [pair.sourceIndex, pair.targetIndex])).toEqual([
    [0, 1],
    undefined,
    [2, 0],
    [3, 1],
  ]);
  await expect(miner.score({ pairs: [[0, 4]] })).rejects.toThrow(
    'Pair 1 is [0,4], but there are 4 sources and 4 targets',
  );
});

test('within documents, a sentence pairs only in its own, and a repeat in another counts anew', async () => {
  const pairs = await minePairs(['a', 'a', 'b'], ['x', 'y'], {
    vectors: { source: matrix(1, 0, 1, 0, 0, 1), target: vectors.target },
    documents: { source: [1, 2, 3], target: ['2', '1'] },
    margin: 'absolute',
  });
  expect(pairs.map(({ sourceIndex, targetIndex }) => [sourceIndex, targetIndex])).toEqual([
    [1, 0],
    [0, 1],
  ]);
});

test('tuning finds the threshold with the best F1, and nothing after the first search searches again', async () => {
  let searches = 0;
  const search = (...input) => ++searches && exactSearch(...input);
  const miner = await createMiner(['a', 'b'], ['x', 'y'], { vectors, search });
  const tuning = await miner.tune([
    [0, 0],
    [1, 0],
  ]);
  expect(tuning).toMatchObject({ pairs: 1, precision: 1, recall: 0.5, f1: 2 / 3 });
  expect(tuning.at(1)).toMatchObject({ pairs: 2, precision: 0.5, recall: 0.5, f1: 0.5 });
  expect(named(await miner.mine({ threshold: tuning.threshold, retrieval: 'intersect' }))).toEqual(['ax']);
  expect(searches).toBe(1);
});

test('a bad option is refused before any work', async () => {
  const embed = () => Promise.reject(new Error('embedded'));
  await expect(minePairs(['a'], ['x'], { embed, margin: 'cosine' })).rejects.toThrow(
    'one of ratio, distance, absolute',
  );
  await expect(minePairs(['a'], ['x'], { embed, k: 0 })).rejects.toThrow('k is 0');
  await expect(minePairs(['a', null], ['x'], { embed })).rejects.toThrow('Item 2 of the sources');
});

test('bad vectors are named', async () => {
  const mine = (source) => minePairs(['a', 'b'], ['x', 'y'], { vectors: { ...vectors, source } });
  await expect(mine(matrix(1, 0, 0, 1, 1, 1))).rejects.toThrow('3 source vectors for 2 sentences');
  await expect(mine(matrix(1, 0, Number.NaN, 1))).rejects.toThrow('Row 2 of the source vectors holds NaN');
  await expect(mine([[1, 0], [1]])).rejects.toThrow('Row 2 of the source vectors has 1 values');
  await expect(mine([[1], [2]])).rejects.toThrow('Source vectors have 1 values and target vectors 2');
});

test('an empty side gives no pairs', async () => {
  expect([await minePairs([], ['x']), await minePairs(['a'], []), await minePairs([], [])]).toEqual([[], [], []]);
});

test('the lexical embedder pairs paraphrases with no download', async () => {
  const expert = [
    'Warfarin increases hemorrhage risk.',
    'Insulin lowers serum glucose.',
    'Statins occasionally cause myalgia.',
  ];
  const lay = [
    'Statins can cause muscle pain.',
    'Warfarin increased the risk of bleeding.',
    'Insulin lowers blood sugar.',
  ];
  const pairs = await minePairs(expert, lay);
  expect(pairs.map(({ sourceIndex, targetIndex }) => [sourceIndex, targetIndex]).sort()).toEqual([
    [0, 1],
    [1, 2],
    [2, 0],
  ]);
});

test('any function can embed, with its own fit step and threshold', async () => {
  const fitted = Object.assign(async (texts) => (texts[0] === 'a' ? vectors.source : vectors.target), {
    threshold: 1.5,
  });
  let seen = [];
  const fit = (texts) => {
    seen = texts;
    return fitted;
  };
  expect(
    named(await minePairs(['a', 'b', 'a'], ['x', 'y'], { embed: Object.assign(async () => [], { fit }) })),
  ).toEqual(['ax']);
  expect(seen).toEqual(['a', 'b', 'x', 'y']);
});

test('it reports progress and can be aborted', async () => {
  const stop = new AbortController();
  const onProgress = ({ phase }) => phase === 'search' && stop.abort(new Error('enough'));
  await expect(minePairs(['a'], ['b'], { signal: stop.signal, onProgress })).rejects.toThrow('enough');
});
