import type { Word } from './words.js';

const keysOf = (words: readonly Word[]): string[] =>
  words.map(({ key }) => key).filter((key, i) => i > 0 || !/^(?:an?|the)$/.test(key));

function placesOf(keys: readonly string[], words: readonly Word[]): number[] {
  const places: number[] = [];
  for (let i = 0; keys.length > 0 && i + keys.length <= words.length; i++) {
    if (keys.every((key, j) => words[i + j].key === key)) places.push(i);
  }
  return places;
}

/**
 * Takes the brackets that only explain a word out of a rewrite, and hangs each on its word. They would part a fact
 * from what it describes, and "(a test that needs no cut)" negates nothing in the source.
 */
export function setGlossesAside(source: readonly Word[], output: readonly Word[]): Word[] {
  const known = new Set(source.map(({ stem }) => stem));
  const kept: Word[] = [];
  let open = -1;
  for (const word of output) {
    if (word.key === '(') open = kept.length;
    kept.push(word);
    if (word.key !== ')' || open < 1) continue;
    // In "(CKD, long-term kidney damage)" the abbreviation is the source's own.
    const isShared = kept[open + 2]?.key === ',' && placesOf(['(', kept[open + 1].key, ')'], source).length > 0;
    const gloss = kept.slice(open + (isShared ? 3 : 1), -1);
    const stems = gloss.flatMap(({ stem }) => stem ?? []);
    const meanings = kept
      .slice(Math.max(0, open - 7), open)
      .flatMap(({ term }, i, all) => (term && i + term.length >= all.length ? term.meanings : []));
    const isMeaning = meanings.some((meaning) => placesOf(keysOf(meaning), gloss).length > 0);
    const isNew = stems.filter((stem) => !known.has(stem)).length >= Math.max(1, stems.length / 2);
    const replacesOne = !isShared && placesOf([kept[open - 1].key, '('], source).length > 0;
    const states = gloss.some(({ text }) => /^\d/.test(text)) || (!isMeaning && /^no(?:t|ne)?$/.test(gloss[0]?.key));
    const isSources = placesOf(['(', ...gloss.map(({ key }) => key), ')'], source).length > 0;
    if (!states && !isSources && (isMeaning || (isNew && !replacesOne))) {
      kept.splice(isShared ? open + 2 : open, gloss.length + (isShared ? 1 : 2));
      kept[open - 1] = { ...kept[open - 1], gloss };
    }
    open = -1;
  }
  return kept;
}

/** Puts each term of `from` back where `words` have its meaning instead, so that the two texts read alike there. */
export function restoreTerms(from: readonly Word[], words: readonly Word[]): Word[] {
  let restored = [...words];
  for (const [at, { term }] of from.entries()) {
    const spelling = term ? from.slice(at, at + term.length) : [];
    if (!term || placesOf(keysOf(spelling), restored).length >= placesOf(keysOf(spelling), from).length) continue;
    for (const keys of term.meanings.map(keysOf)) {
      const places = placesOf(keys, restored).filter((i) => !restored[i].isRestored);
      if (places.length <= placesOf(keys, from).length) continue;
      const expected = (at * restored.length) / from.length;
      const agreement = (i: number): number =>
        Number(restored[i - 1]?.key === from[at - 1]?.key) +
        Number(restored[i + keys.length]?.key === from[at + term.length]?.key) -
        Math.abs(i - expected) / restored.length;
      const best = places.reduce((a, b) => (agreement(b) > agreement(a) ? b : a));
      const hasArticle = /^an?$/.test(restored[best - 1]?.key) && !/^an?$/.test(from[at - 1]?.key);
      const first = best - Number(hasArticle);
      const { start, opens } = restored[first];
      const { end } = restored[best + keys.length - 1];
      const copies = spelling.map((word, i) => ({ ...word, start, end, opens: opens && i === 0, isRestored: true }));
      restored = restored.toSpliced(first, best + keys.length - first, ...copies);
      break;
    }
  }
  return restored;
}
