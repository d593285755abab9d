/** A word or a mark, with its place in the text. */
export interface Token {
  readonly text: string;
  /** The text without case and accents. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

// Spaces, hyphens and the dash of "Guillain–Barré" only separate tokens. A blank line and any other dash are tokens,
// so that no term reaches over one.
const TOKEN = /[\p{L}\p{N}\p{M}]+|\n[^\S\n]*\n|(?<=\s)[-‐‑](?=\s)|(?<!\p{L})–|–(?!\p{L})|[^\s\-‐‑–]/uy;

function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~]*$/.test(lower) ? lower : lower.normalize('NFD').replace(/\p{M}/gu, '').replace('’', "'");
}

const isLowerOrDigit = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);

/** Splits a text for matching. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start;
    let code = 0;
    let isLower = true;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (code >= 65 && code <= 90) isLower = false;
      else if (!isLowerOrDigit(code)) break;
    }
    // Spaces, plain words and plain marks are most of any text, and need no regular expression.
    if (end > start && code <= 127) {
      const word = text.slice(start, end);
      tokens.push({ text: word, key: isLower ? word : word.toLowerCase(), start, end });
    } else if (end === start && code >= 32 && code < 127 && code !== 45) {
      end++;
      if (code !== 32) tokens.push({ text: text[start], key: text[start], start, end });
    } else {
      TOKEN.lastIndex = start;
      const found = TOKEN.exec(text)?.[0];
      end = start + (found?.length ?? 1);
      if (found) tokens.push({ text: found, key: fold(found), start, end });
    }
    start = end;
  }
  return tokens;
}

/** Whether a word's case is part of its spelling, as in ALL, pH and HbA1c: it has a capital after its first letter. */
export const isAcronym = (word: string): boolean => /.\p{Lu}/u.test(word);

/** A text without the hyphens inside its words. One between two digits is a range, and stays. */
export const closeHyphens = (text: string): string =>
  text.replace(/(?<=\p{L})[-‐‑](?=[\p{L}\p{N}])|(?<=\p{N})[-‐‑](?=\p{L})/gu, '');

/** Whether two tokens are the parts of one word, which {@link closeHyphens} would join. */
export function isHyphenated(text: string, first: Token, second: Token | undefined): boolean {
  return (
    second?.start === first.end + 1 &&
    text[first.end] !== ' ' &&
    closeHyphens(text.slice(first.end - 1, first.end + 2)).length === 2
  );
}

/** What two spellings of one term have in common. */
export const termKey = (term: string): string =>
  tokenize(term)
    .map(({ key }) => key)
    .join(' ');
