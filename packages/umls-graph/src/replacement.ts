import { isAcronym } from './match/tokens.js';

/** A stretch of a text, and what takes its place. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly original: string;
  readonly replacement: string;
}

// What stands before a sentence: a full stop, but not that of "b.i.d.", or a blank line or a bullet, but not a wrap.
const SENTENCE_OPENING = /(?:^|(?<!\.\p{L})\.|[!?:]|\n\s*[\n*#•-])[\s"'(*#•-]*$/u;

function takesAn(phrase: string): boolean {
  if (/^[A-Z](?:[A-Z]{0,2}\b|[^AEIOUa-z]{2})/.test(phrase)) return /^[AEFHILMNORSX]/.test(phrase); // Read letter by letter.
  return /^(?:hour|honest|heir|x[- ]|8|1[18]\b)|^(?!eu|ur[aeio]|us[aeu]|ut[ei]|uv|uni[^dmn]|on(?:e|ce)\b)[aeiou]/i.test(
    phrase,
  );
}

/** "a" or "an", by the sound that a phrase starts with. */
export const indefiniteArticle = (phrase: string): string => (takesAn(phrase) ? 'an' : 'a');

const capitalize = (phrase: string): string =>
  isAcronym(phrase.split(' ')[0]) ? phrase : phrase.charAt(0).toUpperCase() + phrase.slice(1);

/** Whether a term is joined to a neighbour by a hyphen, as in "non-renal", where a swap would garble the word. */
export function isInCompound(text: string, { start, end }: { start: number; end: number }): boolean {
  return (
    /[\p{L}\p{N}][-‐‑]$/u.test(text.slice(Math.max(0, start - 2), start)) ||
    /^[-‐‑]\p{L}/u.test(text.slice(end, end + 2))
  );
}

/** Fits a phrase into a term's place. It keeps a leading capital, and takes in "a" or "an" if that must change. */
export function fitReplacement(
  text: string,
  { start, end }: { start: number; end: number },
  phrase: string,
): Replacement {
  const term = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 40), start);
  const capital = /^\p{Lu}/u.test(term) && (SENTENCE_OPENING.test(before) || !isAcronym(term.split(/\s/)[0]));
  const fitted = capital ? capitalize(phrase) : phrase;
  // A capital A is an article only where a sentence opens: not in "vitamin A deficiency".
  const [, article, space] =
    (/\ban?\s+$/i.test(before) &&
      /((?<![\p{L}\p{N}/.'’-])an?|(?<=(?:^|[.!?:\n])[\s"'(*#•-]*)An?)(\s+)$/u.exec(before)) ||
    [];
  const needed = article && article[0] + (takesAn(fitted) ? 'n' : '');
  if (needed === article) return { start, end, original: term, replacement: fitted };
  return {
    start: start - (article + space).length,
    end,
    original: article + space + term,
    replacement: needed + space + fitted,
  };
}

/** The text after some replacements, which are in order and do not overlap. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  const pieces = replacements.map(
    ({ start, replacement }, i) => text.slice(replacements[i - 1]?.end ?? 0, start) + replacement,
  );
  return pieces.join('') + text.slice(replacements.at(-1)?.end ?? 0);
}
