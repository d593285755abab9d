/** A word or a mark, with its place in the text. */
export interface Token {
  readonly text: string;
  /** The text without case and accents. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

// Spaces and hyphens only separate tokens. A blank line and a spaced dash are tokens, so that no term reaches over one.
const TOKEN = /[\p{L}\p{N}\p{M}]+|\n[^\S\n]*\n|(?<=\s)[-‐‑](?=\s)|[^\s\-‐‑]/gu;

function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~]*$/.test(lower) ? lower : lower.normalize('NFD').replace(/\p{M}/gu, '').replace('’', "'");
}

/** Splits a text for matching. */
export function tokenize(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    key: fold(token),
    start: index,
    end: index + token.length,
  }));
}

/** Whether a word's case is part of its spelling, as in ALL, pH and HbA1c: it has a capital after its first letter. */
export const isAcronym = (word: string): boolean => /.\p{Lu}/u.test(word);

/** What two spellings of one term have in common. */
export const termKey = (term: string): string =>
  tokenize(term)
    .map(({ key }) => key)
    .join(' ');
