import { expect, test } from 'vitest';
import { batchSchedule } from './batches.js';
import { dropoutMasks } from './dropout-masks.js';
import { randomStream } from './random.js';

const taskOf = (task, count) =>
  Array.from({ length: count }, (_, id) => ({
    task,
    id,
    source: new Int32Array(1 + (id % 50)),
    target: new Int32Array(1 + (id % 50)),
  }));
const tasks = [taskOf('large', 256), taskOf('small', 5), taskOf('middle', 100)];
const steps = [...Array(64).keys()];

test.each([false, true])('every batch holds the tasks in equal shares, with bucketing %s', (bucketing) => {
  const batches = steps.map(batchSchedule(tasks, { batchSize: 13, bucketing, seed: 1 }));
  for (const batch of batches)
    expect(tasks.map(([{ task }]) => batch.filter((example) => example.task === task).length)).toEqual([4, 4, 4]);
  // 64 steps of 4 are exactly one epoch of the large task.
  expect(new Set(batches.flat().filter(({ task }) => task === 'large')).size).toBe(256);
});

test('a batch follows from the seed and the step alone', () => {
  const scheduleOf = (seed) => batchSchedule(tasks, { batchSize: 12, bucketing: true, seed });
  expect(scheduleOf(1)(50)).toEqual(steps.map(scheduleOf(1))[50]);
  expect(scheduleOf(2)(50)).not.toEqual(scheduleOf(1)(50));
});

test('bucketing saves padding', () => {
  const padded = (bucketing) =>
    steps
      .map(batchSchedule([taskOf('a', 1000)], { batchSize: 8, bucketing, seed: 1 }))
      .reduce((sum, batch) => sum + Math.max(...batch.map(({ source }) => source.length)), 0);
  expect(padded(true)).toBeLessThan(0.65 * padded(false));
});

test('dropout masks drop the given share, keep the mean, and are unrelated', () => {
  const shape = ['batch', 1000];
  const draw = (step) =>
    dropoutMasks(
      [
        { name: 'a', shape },
        { name: 'b', shape },
      ],
      { batch: 100 },
      0.2,
      randomStream(step),
    );
  const [{ a, b }, later] = [draw(1), draw(2)];
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  expect([...new Set(a.data)].sort()).toEqual([0, 1.25]);
  expect(mean(a.data)).toBeCloseTo(1, 2);
  for (const other of [b, later.a]) expect(mean(a.data.map((value, i) => value * other.data[i]))).toBeCloseTo(1, 1);
});
