/** A trie over whole numbers. Its nodes are numbers too, and the root is 0. */
export interface Trie {
  /** The node that a label leads to, or 0 if there is none. */
  child(node: number, label: number): number;
  /** As `child`, but makes the node if there is none. Nodes are numbered in the order that they are made. */
  extend(node: number, label: number): number;
}

/** Keeps every edge in one hash table. A `Map` in each node would take far more memory, and UMLS has millions. */
export function createTrie(): Trie {
  let [table, mask, size] = [new Int32Array(3 * 64), 63, 0]; // Slots of parent, label and child.

  function slotOf(node: number, label: number): number {
    const hash = Math.imul(node ^ Math.imul(label, 0x85ebca6b), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (table[3 * slot + 2] !== 0 && (table[3 * slot] !== node || table[3 * slot + 1] !== label))
      slot = (slot + 1) & mask;
    return 3 * slot;
  }

  function put(node: number, label: number, child: number): void {
    const at = slotOf(node, label);
    table[at] = node;
    table[at + 1] = label;
    table[at + 2] = child;
  }

  const child = (node: number, label: number): number => table[slotOf(node, label) + 2];

  function extend(node: number, label: number): number {
    const known = child(node, label);
    if (known !== 0) return known;
    if (2 * size > mask) {
      const old = table;
      [table, mask] = [new Int32Array(2 * old.length), 2 * mask + 1];
      for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) put(old[at], old[at + 1], old[at + 2]);
    }
    put(node, label, ++size);
    return size;
  }

  return { child, extend };
}
