import { applyReplacements, fitReplacement, indefiniteArticle, type Replacement } from '@kba/umls-graph';
import type { Form } from '../glossary/forms.js';
import type { Fit } from './fit.js';
import type { Site } from './site.js';
import { endOfAbbreviation, endOfGloss } from './surroundings.js';

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const decapitalize = (text: string): string =>
  /^\p{Lu}(?:\p{Ll}|\s)/u.test(text) ? text.charAt(0).toLowerCase() + text.slice(1) : text;

/** A phrase in the capitals of its term, where those are a style and not the term's spelling. */
function inCaseOf(block: string, site: Site, form: Form, phrase: string): string {
  const isShouted =
    !/\p{Ll}/u.test(site.text) &&
    (/^\p{Ll}{5}|\p{Ll}{5}$/u.test(form.term) || /^[^\p{Ll}]*\p{Lu}{6}[^\p{Ll}]*$/u.test(block));
  if (isShouted) return phrase.toUpperCase();
  if (!/^\p{Lu}\p{Ll}/u.test(site.text)) return phrase;
  const clause = site.before + site.text + site.after.split(':')[0];
  const isTitle = /\p{Ll} \p{Lu}\p{Ll}/u.test(clause) && !/(?<!\p{L})\p{Ll}{4}|[:,.]/u.test(clause);
  return isTitle ? phrase.replace(/(?<![\p{L}'’-])\p{Ll}{4}/gu, capitalize) : phrase;
}

/** Replaces a term, together with a bracket after it that already says the same. */
export function replaceTerm(
  block: string,
  site: Site,
  form: Form,
  { phrase, start = site.start, lead = '' }: Fit,
): Replacement {
  const span = { start, end: endOfGloss(site, phrase) ?? site.end };
  // The capital of a name such as "Foley" is not passed on.
  const isSpelling = /^\p{Lu}/u.test(form.term) && !site.opensSentence && start === site.start;
  const seen = isSpelling ? block.slice(0, start) + 'x'.repeat(site.text.length) + block.slice(site.end) : block;
  const fitted = fitReplacement(seen, span, inCaseOf(block, site, form, lead + phrase));
  return { ...fitted, original: block.slice(fitted.start, fitted.end) };
}

/** Joins edits with the text between them into one, which a reviewer takes or leaves whole. */
function joined(block: string, start: number, end: number, edits: readonly Replacement[]): string {
  const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyReplacements(block.slice(start, end), moved);
}

const articleFor = (word: string, phrase: string): string => (word === 'a' ? indefiniteArticle(phrase) : word);

/** Puts an article before a noun phrase that starts at `at` and ends with the last of its edits. */
export function withArticle(
  block: string,
  { at, word }: NonNullable<Fit['article']>,
  edits: readonly Replacement[],
): Replacement {
  const { end } = edits[edits.length - 1];
  const phrase = decapitalize(joined(block, at, end, edits));
  return fitReplacement(block, { start: at, end }, `${articleFor(word, phrase)} ${phrase}`);
}

/** Moves an adjective's phrase behind its noun phrase, whose own edits are given. */
export function moveBehind(
  block: string,
  site: Site,
  form: Form,
  { phrase, behind = site.end, article }: Fit,
  edits: readonly Replacement[],
): Replacement {
  const noun = joined(block, site.end, behind, edits).trimStart();
  const opening = article?.at === site.start ? `${articleFor(article.word, noun)} ` : '';
  return fitReplacement(
    block,
    { start: site.start, end: behind },
    `${opening}${noun} ${inCaseOf(block, site, form, phrase)}`,
  );
}

/** Adds a definition after a term, or inside the bracket that holds its abbreviation. */
export function explainTerm(block: string, site: Site, definition: string, start = site.start): Replacement {
  const end = endOfAbbreviation(site) ?? site.end;
  const original = block.slice(start, end);
  if (end > site.end) return { start, end, original, replacement: `${original}, ${definition}` };
  // "b.i.d." keeps the stop that it shared with the sentence.
  const stop = /\.\p{L}$/u.test(site.text) && site.after.startsWith('.') ? '.' : '';
  return { start, end, original, replacement: `${original}${stop} (${definition})` };
}
