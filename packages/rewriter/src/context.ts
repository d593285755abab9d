import type { Span } from '@kba/style-metrics';

const NEARBY = 200;
const FUNCTION_WORD =
  'a|an|the|and|or|but|nor|in|on|at|of|to|for|with|by|from|as|than|rather|is|are|was|were|if|when|because|not|it|this|that';
const CONTENT_WORD_NEXT = new RegExp(String.raw`^(?:,|\s+(?:and|or))?\s+(?!(?:${FUNCTION_WORD})\b)\p{L}`, 'iu');
const LEADING_ARTICLE = /^an? /;

const before = (text: string, { start }: Span): string => text.slice(Math.max(0, start - NEARBY), start);
const after = (text: string, { end }: Span): string => text.slice(end, end + NEARBY);
const bare = (phrase: string): string => phrase.toLowerCase().replace(/\s+/g, ' ').trim().replace(LEADING_ARTICLE, '');

/** Whether an adjective stands in front of its noun: "renal failure", but not "the cause is renal". */
export function modifiesNoun(text: string, span: Span): boolean {
  return (
    CONTENT_WORD_NEXT.test(after(text, span)) && !/\b(?:is|are|was|were|be)\s+(?:not\s+)?$/i.test(before(text, span))
  );
}

/** The end of a bracket after the term that holds this phrase, as in "hypertension (high blood pressure)". */
export function endOfGloss(text: string, span: Span, phrase: string): number | undefined {
  const [whole, inside] = /^\s*\(([^()]*)\)/.exec(after(text, span)) ?? [];
  return whole && bare(inside) === bare(phrase) ? span.end + whole.length : undefined;
}

/** Whether the sentence has this phrase close to the term, as in "hematuria means blood in the urine". */
export function standsNearby(text: string, span: Span, phrase: string): boolean {
  const [left, right] = [/[^.;\n]{0,80}$/.exec(before(text, span)), /^[^.;\n]{0,80}/.exec(after(text, span))];
  const words = (part: string): string => ` ${bare(part.replace(/[^\p{L}\p{N}]/gu, ' '))} `;
  return [left, right].some((side) => words(side?.[0] ?? '').includes(words(phrase)));
}

/** Whether the writer seems to explain the term already: it fills a bracket, or one of plain words follows it. */
export function isGlossed(text: string, span: Span): boolean {
  const fillsBracket = /\(\s*$/.test(before(text, span)) && /^\s*\)/.test(after(text, span));
  return fillsBracket || /^\s*\(\s*\p{Ll}+(?:[\s,-]+\p{Ll}+){2,}\s*\)/u.test(after(text, span));
}

/** The end of an abbreviation in a bracket after the term, as in "chronic kidney disease (CKD)". */
export function endOfAbbreviation(text: string, span: Span): number | undefined {
  const [opening] = /^\s*\(\s*\p{Lu}{2,}s?(?=\s*\))/u.exec(after(text, span)) ?? [];
  return opening ? span.end + opening.length : undefined;
}

/** Whether the term is part of an address, a path or an identifier, where a change would break it. */
export function isInAddress(text: string, span: Span): boolean {
  return (
    /(?::\/\/|www\.|@)\S*$|_$/.test(before(text, span)) ||
    /^(?:_|\S*@\w|\.(?:com|org|gov|net|pdf|html?)\b)/.test(after(text, span))
  );
}

/** The term without a last full stop that also ends the sentence, as in "Take it b.i.d." */
export function withoutSentenceEnd(text: string, span: Span): Span {
  const endsSentence =
    text[span.end - 1] === '.' && /^(?:\s*$|\s+\p{Lu}(?:\p{Ll}|\s)|\s*\n\s*[^\s\p{Ll}])/u.test(after(text, span));
  return endsSentence ? { start: span.start, end: span.end - 1 } : span;
}

/**
 * A phrase such as "a heart attack", with its article only if the term is not already inside a noun phrase: "He had
 * pneumonia" takes it, and "a severe pneumonia" does not.
 */
export function withArticleIfNeeded(text: string, span: Span, phrase: string): string {
  const opensPhrase =
    /(?:^|[^\p{L}\d\s]|\b(?:and|or|but|of|to|for|with|without|from|by|in|on|after|before|has|had|have|is|was|causes?|caused|develops?|developed|shows?|showed|suggests?|includes?|including|denies|underwent))\s*$/iu;
  return opensPhrase.test(before(text, span)) ? phrase : phrase.replace(LEADING_ARTICLE, '');
}
