import { forEachPaced, type WorkOptions } from './pace.js';

const SORTED_AT_ONCE = 8192;

/** A stable merge sort that lets the event loop run, which the built-in one would block for a large corpus. */
export async function sortPaced<T>(
  items: readonly T[],
  compare: (a: T, b: T) => number,
  { signal }: WorkOptions,
): Promise<T[]> {
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const left = await sortPaced(items.slice(0, items.length >> 1), compare, { signal });
  const right = await sortPaced(items.slice(items.length >> 1), compare, { signal });
  const merged: T[] = [];
  let [i, j] = [0, 0];
  await forEachPaced(items.length, { signal }, () => {
    merged.push(j === right.length || (i < left.length && compare(left[i], right[j]) <= 0) ? left[i++] : right[j++]);
  });
  return merged;
}
