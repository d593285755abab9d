// A word counts by its first letters, which stems well enough and in any language.
const PREFIX = 6;
// Scripts without spaces between words count by pairs of characters.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

/** Spreads each bit of a 32-bit number over all of them. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x045d9f3b);
  const twice = Math.imul(once ^ (once >>> 16), 0x045d9f3b);
  return twice ^ (twice >>> 16);
}

function pairsOf(run: string): string {
  const characters = [...run];
  return ` ${
    characters.length === 1
      ? run
      : characters
          .slice(1)
          .map((second, i) => characters[i] + second)
          .join(' ')
  } `;
}

function hashOfStem(word: string): number {
  let hash = 0x811c9dc5; // FNV-1a
  for (let i = 0; i < Math.min(PREFIX, word.length); i++) hash = Math.imul(hash ^ word.charCodeAt(i), 0x01000193);
  return scramble(hash);
}

/** A hash of each distinct stem of a text, which is even, and of each two stems in a row, which is odd. */
export function featuresOf(text: string): Set<number> {
  const words = /^[ -~]*$/.test(text)
    ? text.toLowerCase().match(/[a-z\d]+/g)
    : text
        .normalize('NFKC')
        .toLowerCase()
        .replace(UNSPACED, pairsOf)
        .match(/[\p{L}\p{N}\p{M}]+/gu);
  const [stems, features] = [(words ?? []).map(hashOfStem), new Set<number>()];
  for (let i = 0; i < stems.length; i++) {
    features.add(stems[i] & ~1);
    if (i > 0) features.add(scramble(Math.imul(stems[i - 1], 31) + stems[i]) | 1);
  }
  return features;
}
