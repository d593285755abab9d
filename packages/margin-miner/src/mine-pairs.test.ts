import { expect, test } from 'vitest';
import { minePairs, parseVectors } from './index.js';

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
  expect(await minePairs(['a', 'b'], ['x', 'y'], { vectors, threshold: 99 })).toEqual([]);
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

test('identical pairs are dropped unless they are asked for', async () => {
  expect(named(await minePairs(['A b.', 'c'], ['a  b', 'y'], { vectors }))).toEqual(['cy']);
  expect(await minePairs(['A b.', 'c'], ['a  b', 'y'], { vectors, keepIdentical: true })).toHaveLength(2);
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

test("LASER's float32 and float16 files are read, and a wrong size is named", () => {
  const bytes = (array) => new Uint8Array(array.buffer);
  expect([...parseVectors(bytes(Float32Array.of(1, -2.5)), { dimensions: 2 }).data]).toEqual([1, -2.5]);
  const halves = bytes(Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7e00));
  expect([...parseVectors(halves, { dimensions: 2, type: 'float16' }).data]).toEqual([1, -2.5, 2 ** -24, Number.NaN]);
  expect(() => parseVectors(halves, { dimensions: 3, file: 'lay.emb' })).toThrow('lay.emb has 8 bytes');
});
