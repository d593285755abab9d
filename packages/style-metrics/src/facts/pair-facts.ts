import type { Fact, Passage } from './passage.js';

/** A fact of the source and the one of the output that takes its place. */
export interface Pair<Found extends Fact> {
  readonly source: Found;
  readonly output: Found;
  /** How much of what they describe is the same. About 1 for each word that stands next to both. */
  readonly closeness: number;
  /** Whether the words on both sides of them are the same. */
  readonly inPlace: boolean;
}

/** The facts of two passages, matched up. */
export interface Pairing<Found extends Fact> {
  readonly pairs: readonly Pair<Found>[];
  readonly dropped: readonly Found[];
  readonly added: readonly Found[];
}

const RUN = 4;
/** Facts further apart than this in their lists are never paired, which keeps a table of numbers cheap. */
const BAND = 60;

/** How many words agree from `i` in `a` and `j` in `b`, going one way. Two different numbers are passed over. */
function runFrom(a: Passage, i: number, b: Passage, j: number, step: 1 | -1, isOpening = false): number {
  const isEdge = (passage: Passage, at: number): boolean => {
    const next = passage.words[step > 0 ? at : at + 1];
    return (
      !passage.words[at] ||
      (next?.opens && !(isOpening && passage === b && at === j)) ||
      (passage.words[at].key === '.' && !passage.words[at + 1])
    );
  };
  let total = 0;
  for (let run = 0; run < RUN; run++) {
    const [x, y] = [i + run * step, j + run * step];
    if (isEdge(a, x) || isEdge(b, y)) return Math.min(RUN, isEdge(a, x) && isEdge(b, y) ? total + 2 : total);
    const [left, right] = [a.words[x], b.words[y]];
    if ((left.stem ?? left.key) === (right.stem ?? right.key)) total++;
    else if (left.value === undefined || right.value === undefined) break;
  }
  return total;
}

type Place = Pick<Fact, 'from' | 'to'>;

/** How alike two places are by the words around them, from 0 to 8. One side alone counts for little. */
function likeness(a: Passage, here: Place, b: Passage, there: Place): number {
  // If a sentence loses its first word, the next one opens it.
  const isOpening = there.from === there.to && a.words[here.from].opens;
  const [left, right] = [
    runFrom(a, here.from - 1, b, there.from - 1, -1),
    runFrom(a, here.to, b, there.to, 1, isOpening),
  ];
  return left && right ? left + right : (left + right) / 2;
}

/** Where a fact of `a` would stand in `b`, if the words around it were kept and at most `width` words replace it. */
export function placeIn(a: Passage, fact: Place, b: Passage, width: number): Place | undefined {
  let [best, place]: [number, Place | undefined] = [3.9, undefined];
  for (let from = 0; from <= b.words.length; from++) {
    for (let to = from; to <= Math.min(from + width, b.words.length); to++) {
      const score = likeness(a, fact, b, { from, to });
      if (score > best) [best, place] = [score, { from, to }];
    }
  }
  return place;
}

/**
 * Matches each fact with the one that describes the same thing, best matches first. `loyalty` is what an equal value
 * is worth against the words around it: high for numbers, which rarely agree by chance, and low for left and right.
 * Facts with different values are paired only if `mayChange` allows it.
 */
export function pairFacts<Found extends Fact>(
  [source, output]: readonly [Passage, Passage],
  [before, after]: readonly (readonly Found[])[],
  loyalty: number,
  mayChange: (pair: Pair<Found>) => boolean,
): Pairing<Found> {
  const candidates = before.flatMap((a, i) => {
    const middle = Math.round((i * after.length) / before.length);
    const first = Math.max(0, middle - BAND);
    return after.slice(first, middle + BAND).flatMap((b, j) => {
      const others = output.anchorsOf(b);
      let closeness = 0;
      for (const [stem, weight] of source.anchorsOf(a)) closeness += Math.min(weight, others.get(stem) ?? 0);
      const alike = likeness(source, a, output, b);
      const pair = { source: a, output: b, closeness, inPlace: alike >= 4 };
      const score = closeness + alike / 2 + (a.value === b.value ? loyalty : 0) - Math.abs(first + j - middle) / 1000;
      return a.value === b.value || mayChange(pair) ? [{ pair, score }] : [];
    });
  });
  const [taken, pairs] = [new Set<Fact>(), [] as Pair<Found>[]];
  for (const { pair } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(pair.source) || taken.has(pair.output)) continue;
    taken.add(pair.source).add(pair.output);
    pairs.push(pair);
  }
  const left = (facts: readonly Found[]): Found[] => facts.filter((fact) => !taken.has(fact));
  return { pairs, dropped: left(before), added: left(after) };
}

/** The pairs whose values differ, and those of the facts left over that `isLikely` takes for a change. */
export function findChanges<Found extends Fact>(
  passages: readonly [Passage, Passage],
  pairing: Pairing<Found>,
  isLikely: (pair: Pair<Found>) => boolean,
): Pair<Found>[] {
  return [pairing, pairFacts(passages, [pairing.dropped, pairing.added], 0, isLikely)].flatMap(changedIn);
}

/** The pairs whose values differ. */
export function changedIn<Found extends Fact>({ pairs }: Pairing<Found>): Pair<Found>[] {
  return pairs.filter(({ source, output }) => source.value !== output.value);
}
