/** Groups items by a key, in order. An item with no key is left out. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}
