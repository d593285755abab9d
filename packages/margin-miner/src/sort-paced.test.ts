import { expect, test } from 'vitest';
import { sortPaced } from './sort-paced.js';

test('it gives the order of the built-in stable sort', async () => {
  const [items, compare] = [
    Array.from({ length: 40_001 }, (_, i) => i),
    (a, b) => ((a * 7919) % 101) - ((b * 7919) % 101),
  ];
  expect(await sortPaced(items, compare, {})).toEqual(items.toSorted(compare));
});
