// Reasons, in the words around a term, to leave it alone or to keep its name.
import type { Form } from '../glossary/forms.js';
import { ARTICLE } from '../glossary/inflect.js';
import { modifiersOf } from './fit-noun.js';
import type { Site } from './site.js';
import { isAdverb, isBe, isContent, isNoun, isQualifier } from './word-classes.js';

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
const coreOf = (phrase: string): string => wordsOf(phrase.trim().replace(/^(?:an?|the)\s+/i, ''));

/** The end of a bracket after the term that holds this phrase, as in "hypertension (high blood pressure)". */
export function endOfGloss(site: Site, phrase: string): number | undefined {
  const [whole, inside] = /^\s*\(([^()]*)\)/.exec(site.after) ?? [];
  return whole && coreOf(inside) === coreOf(phrase) ? site.end + whole.length : undefined;
}

/** Whether the phrase stands so close to the term that it explains it, as in "hematuria means blood in the urine". */
export function standsNearby(site: Site, phrase: string, { sense }: Form): boolean {
  const last = phrase.slice(phrase.lastIndexOf(' ') + 1).toLowerCase();
  if (/^[a-z]+$/.test(last) && !site.previous.includes(last) && !site.next.includes(last)) return false;
  const core = coreOf(phrase);
  const length = core.split(' ').length - 2;
  const reach = length + (length > 1 && sense.grammar !== 'phrase' ? 8 : sense.grammar === 'noun' ? 3 : 1);
  return [site.previous.slice(0, reach).reverse(), site.next.slice(0, reach)].some((side) =>
    wordsOf(side.join(' ')).includes(core),
  );
}

/** Whether the writer seems to explain the term already: it fills a bracket, or a definition follows it. */
export function isGlossed({ before, after, opensSentence }: Site): boolean {
  if (/(?:\(|\b(?:called|known as|termed)(?: an?| the)?)\s*$/.test(before) && /^\s*[).,;]/.test(after)) return true;
  const isDefined = opensSentence && /^\s+(?:is (?:an?|the|when)|means|refers to)\b/.test(after);
  return isDefined || /^\s*\(\s*\p{Ll}+(?:[\s,'’-]+\p{Ll}+){2,}\s*\)/u.test(after);
}

/** The end of an abbreviation in a bracket after the term, as in "chronic kidney disease (CKD)". */
export function endOfAbbreviation(site: Site): number | undefined {
  const [opening] = /^\s*\(\s*\p{L}*\p{Lu}[\p{L}\d-]*\p{Lu}[\p{L}\d]*(?=\s*\))/u.exec(site.after) ?? [];
  return opening ? site.end + opening.length : undefined;
}

/** Whether a term is one of several words with capitals in running text, as in "the Cochrane Renal Group". */
export function isInProperName(site: Site, form: Form): boolean {
  if (!/^\p{Lu}\p{Ll}/u.test(site.text) || /^\p{Lu}/u.test(form.term)) return false;
  if (/\b(?:Dr|Mrs?|Ms|Prof)\.?\s+$/.test(site.before)) return true;
  const hasNeighbour =
    /\S\s+\p{Lu}\p{Ll}+\s+(?:(?:of|for|and)\s+)?$/u.test(site.before) ||
    /^\s+(?:and\s+)?\p{Lu}\p{Ll}/u.test(site.after);
  return hasNeighbour && /(?<!\p{L})\p{Ll}{4}/u.test(site.before + site.after.split(':')[0]);
}

/**
 * Whether the first word of a term shares its noun with an earlier one, so that swapping the term would strand that
 * word: "upper and lower extremities", "muscle or joint pain". `openers` are the words that start such terms.
 */
export function sharesNoun({ text, previous }: Site, { sense }: Form, openers: ReadonlySet<string>): boolean {
  if (sense.grammar !== 'noun' || !/\s/.test(text) || !/^(?:and|or|\/|to|versus|vs)$/.test(previous[0] ?? ''))
    return false;
  if (sense.plain.endsWith(text.slice(text.search(/\s\S+$/)).toLowerCase())) return false;
  const other = previous[previous[1] === ',' ? 2 : 1];
  return isContent(other) && (openers.has(other) || /(?:al|ic|ive|ous|ary|ar|ed)$/.test(other));
}

const SHARED = /^(?:swelling|stiffness|weakness|damage|tenderness|cramps|spasms|aches|structure|size|growth|injury)$/;

/**
 * Whether everyday words are being used as the term that they can stand for. They often are not. `closers` are the
 * last words of terms that have several.
 */
export function isUsedAsTerm(site: Site, { sense }: Form, closers: ReadonlySet<string>): boolean {
  if (sense.grammar !== 'noun') return true;
  const [[previous, earlier], [next, second]] = [site.previous, site.next];
  const isVerbHere =
    /^\w+ing\b/.test(site.text) &&
    (isBe(previous) || /^(?:keeps?|starts?|started|stops?|stopped)$/.test(previous ?? '')) &&
    earlier !== 'there';
  // In "enlarged liver and spleen", the spleen is enlarged too.
  const lendsModifier =
    /\s/.test(site.text) && /^(?:and|or|,)$/.test(next ?? '') && (closers.has(second) || SHARED.test(second ?? ''));
  const isGraded =
    isAdverb(previous) && !/^(?:not|also|often|sometimes|usually)$/.test(previous) && !ARTICLE.test(site.text);
  const isMeasured = next === 'of' || /^\d/.test(next ?? '');
  // It explains the word before it, or its own name follows.
  if ((previous === '(' && next === ')') || next === '(' || next === '-') return false;
  return (
    !isVerbHere && !lendsModifier && !isGraded && !isMeasured && !isNoun(next) && modifiersOf(site).every(isQualifier)
  );
}
