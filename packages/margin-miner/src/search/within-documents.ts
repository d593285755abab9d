import { emptyLists, type NeighbourLists, type NeighbourSearch } from '../neighbours.js';
import { pace } from '../pace.js';
import type { DocumentId } from '../side.js';
import { gather, tableOf } from '../vectors.js';

/** Copies the lists of one document's rows into those of the whole side. */
function scatter(found: NeighbourLists, rows: readonly number[], others: readonly number[], all: NeighbourLists): void {
  for (const [i, index] of found.indices.entries()) {
    const place = rows[Math.floor(i / found.k)] * all.k + (i % found.k);
    [all.indices[place], all.cosines[place]] = [others[index] ?? -1, found.cosines[i]];
  }
}

/** A search that compares a row only with those of its own document. `ids` has the id of each row of each side. */
export function withinDocuments(search: NeighbourSearch, ids: readonly (readonly DocumentId[])[]): NeighbourSearch {
  const documents = new Map<string, [number[], number[]]>();
  for (const side of [0, 1]) {
    for (const [row, id] of ids[side].entries()) {
      const rows = documents.get(String(id)) ?? [[], []];
      documents.set(String(id), rows);
      rows[side].push(row);
    }
  }
  const shared = [...documents.values()].filter(([sources, targets]) => sources.length > 0 && targets.length > 0);
  const total = shared.reduce((sum, [sources, targets]) => sum + sources.length * targets.length, 0);
  const largest = shared.reduce((most, [sources, targets]) => Math.max(most, sources.length, targets.length), 0);

  return async (source, target, options) => {
    const [k, advance] = [Math.min(options.k, largest), pace(total, options)];
    const [forward, backward] = ids.map(({ length }) => emptyLists(length, k));
    let before = 0;
    for (const [sources, targets] of shared) {
      const found = await search(gather(tableOf(source), sources), gather(tableOf(target), targets), {
        k,
        signal: options.signal,
        onProgress: ({ done }) => options.onProgress?.({ done: before + done, total }),
      });
      scatter(found.forward, sources, targets, forward);
      scatter(found.backward, targets, sources, backward);
      before += sources.length * targets.length;
      await advance(before);
    }
    return { forward, backward };
  };
}
