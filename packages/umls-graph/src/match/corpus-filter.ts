import { pluralsOf, singularsOf } from './number.js';
import { closeHyphens, isHyphenated, tokenize } from './tokens.js';

const PAIR_BITS = 2 ** 28;

/**
 * Gives a quick test that passes every term that the matcher can find in some texts, and few others: the texts must
 * have each of its words, and each two of them in a row.
 */
export function createCorpusFilter(texts: Iterable<string>): (term: string) => boolean {
  // For each word of a term, the ids of the texts' words that may stand for it.
  const [ids, standIns] = [new Map<string, number>(), new Map<string, number[]>()];
  const pairs = new Int32Array(PAIR_BITS / 32);
  const bitOf = (a: number, b: number): number => (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b)) >>> 4;

  function idOf(word: string): number {
    const known = ids.get(word);
    if (known !== undefined) return known;
    for (const form of [word, ...pluralsOf(word), ...singularsOf(word)])
      standIns.set(form, [...(standIns.get(form) ?? []), ids.size]);
    return ids.set(word, ids.size).size - 1;
  }

  for (const text of texts) {
    const tokens = tokenize(text);
    const endingAt: number[][] = [];
    for (let at = 0; at < tokens.length; at++) {
      for (let last = at, word = tokens[at].key; ; word += tokens[++last].key) {
        const id = idOf(word);
        endingAt[last] = [...(endingAt[last] ?? []), id];
        for (const before of endingAt[at - 1] ?? []) pairs[bitOf(before, id) >>> 5] |= 1 << bitOf(before, id);
        if (last - at >= 2 || !isHyphenated(text, tokens[last], tokens[last + 1])) break;
      }
    }
  }

  function passes(term: string): boolean {
    let before: number[] | undefined;
    for (const { key } of tokenize(term)) {
      before = standIns
        .get(key)
        ?.filter((id) => !before || before.some((other) => pairs[bitOf(other, id) >>> 5] & (1 << bitOf(other, id))));
      if (!before?.length) return false;
    }
    return true;
  }

  return (term) => ids.size > 0 && (passes(term) || (/[-‐‑]/.test(term) && passes(closeHyphens(term))));
}
