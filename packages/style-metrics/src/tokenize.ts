/** The white space of Python's `str.split`, which the reference tools use. JavaScript's `\s` differs in six characters. */
const SPACE = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const WORD = new RegExp(`[^${SPACE}]+`, 'g');
const IS_SPACE = new RegExp(`[${SPACE}]`);

/** Splits on white space. */
export const splitOnSpaces = (text: string): string[] => text.match(WORD) ?? [];

/** A text without the white space at its end. */
export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && IS_SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

const unescapeMarkup = (text: string): string =>
  text
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');

const MARK = '!-&(-+/:-@[-`{-~';
// The rules below in one pass. They agree with it wherever no two stops or commas touch.
const TOKEN = new RegExp(`(?:[^${SPACE}${MARK}.,-]+|(?<=\\d)[.,](?=\\d)|(?<!\\d)-)+|[^${SPACE}]`, 'g');
const LONE_MARK = new RegExp(`[${MARK}]`, 'g');

/** The tokens of NIST's mteval-v13a, the standard for BLEU: marks stand alone, except inside a number or a word. */
export function tokenize13a(text: string): string[] {
  const plain = /[<&\n]/.test(text) ? unescapeMarkup(text) : text;
  if (!/[.,]{2}/.test(plain)) return plain.match(TOKEN) ?? [];
  return splitOnSpaces(
    ` ${plain} `
      .replace(LONE_MARK, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  );
}

/** The international tokens of mteval-v14: Unicode's symbols stand alone, and so does punctuation outside a number. */
const tokenizeInternational = (text: string): string[] =>
  splitOnSpaces(
    text
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
  );

/** Ways to cut a text into tokens, by sacrebleu's names. `none` splits on white space. */
export const TOKENIZERS = {
  '13a': tokenize13a,
  intl: tokenizeInternational,
  char: (text: string): string[] => [...splitOnSpaces(text).join('')],
  none: splitOnSpaces,
} as const;

/** The name of a tokenizer. */
export type TokenizerName = keyof typeof TOKENIZERS;
