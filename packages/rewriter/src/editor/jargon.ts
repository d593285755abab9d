import type { Span } from '@kba/style-metrics';

const ENDING =
  /(?<=..)(?:itis|osis|iasis|a?emia|ectomy|[oe]s?tomy|plasty|[oi]scopy|[oi]graphy|opathy|algia|odynia|[^r]omas?|uria|penia|plasia|trophy|rrhagia|rrhaphy|rrho?ea|ocele|olysis|centesis|pexy|plegia|paresis|phagia|phasia|kinesia|opia|megaly|malacia|ectasia|ocytes?|oblasts?|ergic|ogenic|otropic|otoxic)$/;
const BEGINNING =
  /^(?:hyper|hypo(?!the)|dys|intra(?!ct)|supra|retro(?!sp)|peri(?!od|ph|sh|l)|endo(?!rs|w)|ha?em[ao]|osteo|neuro|cardio|gastro|hepato|nephro|broncho|myo|arthro|thrombo|lympho|oto|ophthalmo|vaso|angio).{4}/;

const CANDIDATE = /\b(?:[A-Za-z]{6,}|[A-Z]{2,5}s?)\b/g;

/** Whether a word looks like a medical term. */
export const isJargon = (word: string): boolean =>
  word.length > 5 && (ENDING.test(word.slice(-11)) || BEGINNING.test(word));

/** The words of a block that look like medical terms or abbreviations. */
export function findJargon(block: string): Span[] {
  const hasSmallLetters = /\p{Ll}/u.test(block);
  const found: Span[] = [];
  for (let match = CANDIDATE.exec(block); match; match = CANDIDATE.exec(block)) {
    const { 0: word, index } = match;
    const end = index + word.length;
    const isHeading = (): boolean =>
      /^(?:\s*:|\s+\p{Lu}{4})/u.test(block.slice(end, end + 6)) ||
      /\p{Lu}{4}\s+$/u.test(block.slice(Math.max(0, index - 6), index));
    const isAbbreviation = /^\p{Lu}{2,5}s?$/u.test(word) && hasSmallLetters && !isHeading();
    if (isAbbreviation || isJargon(word.toLowerCase())) found.push({ start: index, end });
  }
  return found;
}

/** The abbreviations that a text spells out itself, as in "bullous pemphigoid (BP)". */
export function definedAbbreviations(text: string): Set<string> {
  if (!/\(\s*[A-Z]/.test(text)) return new Set();
  const defined = text.matchAll(/\((?<=\p{L}{3}\s{1,9}\()\s*(\p{Lu}[\p{L}\d]*\p{Lu}[\p{L}\d]*?)s?\s*[);,]/gu);
  return new Set(Array.from(defined, ([, abbreviation]) => abbreviation).flatMap((one) => [one, `${one}s`]));
}
