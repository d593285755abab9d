import type { Word } from './words.js';

/** A run of words without a full stop is cut here, so that no passage grows without bound. */
const LONGEST = 400;
/** A word in more sentences than this says nothing about which belong together. */
const COMMON = 200;

function splitSentences(words: readonly Word[]): Word[][] {
  const sentences: Word[][] = [];
  for (const word of words) {
    const last = sentences.at(-1);
    if (last && !word.opens && last.length < LONGEST) last.push(word);
    else sentences.push([word]);
  }
  return sentences;
}

function cluesOf(sentence: readonly Word[]): Set<string> {
  const all = sentence.flatMap((word) => [word, ...(word.term?.meanings.flat() ?? [])]);
  return new Set(all.flatMap(({ stem, value, key }) => stem ?? (value === undefined ? [] : key)));
}

/** For each sentence of `from`, those of `to` that hold its words: the best, then any that hold several of the rest. */
function findCovers(from: readonly Set<string>[], to: readonly Set<string>[]): number[][] {
  const holders = new Map<string, number[]>();
  for (const [j, clues] of to.entries()) {
    for (const clue of clues)
      holders
        .set(clue, holders.get(clue) ?? [])
        .get(clue)
        ?.push(j);
  }
  let expected = 0;
  return from.map((clues) => {
    const [left, cover] = [new Set(clues), [] as number[]];
    while (true) {
      const scores = new Map<number, number>();
      for (const clue of left) {
        const all = holders.get(clue) ?? [];
        const found = all.length > COMMON ? [expected, expected + 1].filter((j) => to[j]?.has(clue)) : all;
        // A number counts for less than a word, or a dose that moved to another drug would take its line along.
        const weight = (/^-?\d/.test(clue) ? 0.3 : 1) / all.length ** 0.75;
        for (const j of found) scores.set(j, (scores.get(j) ?? 0) + weight);
      }
      let [best, bestScore] = [-1, cover.length > 0 ? 1.9 : 0];
      for (const [j, shared] of scores) {
        const score = shared * (1 + 0.2 / (1 + Math.abs(j - expected)) + 0.2 * Math.min(1, clues.size / to[j].size));
        if (score > bestScore) [best, bestScore] = [j, score];
      }
      if (best < 0) break;
      cover.push(best);
      for (const clue of to[best]) left.delete(clue);
    }
    expected = (cover[0] ?? expected) + 1;
    return cover;
  });
}

/** Groups the sentences of two texts that say the same, wherever they stand and however they were split or joined. */
export function alignSentences(source: readonly Word[], output: readonly Word[]): [Word[], Word[]][] {
  const sides = [splitSentences(source), splitSentences(output)];
  if (sides.every((side) => side.length > 0) && sides.some((side) => side.length === 1) && sides.flat().length < 8) {
    return [[[...source], [...output]]];
  }
  const clues = sides.map((side) => side.map(cluesOf));
  const offsets = [0, sides[0].length];
  const parents = sides.flat().map((_, node) => node);
  const rootOf = (node: number): number => {
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  };
  const covers = [findCovers(clues[0], clues[1]), findCovers(clues[1], clues[0])];
  for (const side of [0, 1]) {
    for (const [i, cover] of covers[side].entries()) {
      for (const j of cover) parents[rootOf(offsets[side] + i)] = rootOf(offsets[1 - side] + j);
    }
  }
  const groups = new Map<string, [Word[], Word[]]>();
  for (const side of [0, 1]) {
    // A sentence with no word in common with any other is compared with those that follow the same group.
    let [previous, count] = [-1, 0];
    for (const [i, sentence] of sides[side].entries()) {
      const isAlone = covers[side][i].length === 0;
      [previous, count] = isAlone ? [previous, count + 1] : [rootOf(offsets[side] + i), 0];
      const name = isAlone ? `${previous} ${Math.ceil(count / 4)}` : `${previous}`;
      groups
        .set(name, groups.get(name) ?? [[], []])
        .get(name)
        ?.[side].push(...sentence);
    }
  }
  return [...groups.values()];
}
