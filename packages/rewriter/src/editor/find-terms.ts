import type { Span } from '@kba/style-metrics';
import { createMatcher, isInCompound } from '@kba/umls-graph';
import { meetsContext } from '../glossary/context.js';
import type { Form } from '../glossary/forms.js';
import { createSiteFinder, type Site } from './site.js';

/** A term in a block, with the forms whose contexts it meets. The first that fits the sentence is used. */
export interface Term {
  readonly site: Site;
  readonly forms: readonly Form[];
}

const NUMBER = String.raw` ?(\d+(?:\.\d+)?(?: ?(?:[-–]|to) ?\d+)?) ?`;

interface Found extends Span {
  readonly entries: readonly Form[];
}

/** Finds the terms that hold a number, such as "q#h", and puts the number into their plain phrases. */
function createPatternMatcher(forms: readonly Form[]): (block: string) => Found[] {
  if (forms.length === 0) return () => [];
  const sources = forms.map(({ term }) => term.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace('#', NUMBER));
  const trimmed = sources.map((source) => source.replace(/^ \?| \?$/g, ''));
  const pattern = new RegExp(String.raw`(?<![\w.])(?:${trimmed.join('|')})(?!\w)`, 'gi');
  return (block) =>
    Array.from(block.search(pattern) < 0 ? [] : block.matchAll(pattern), (match) => {
      const at = match.slice(1).findIndex(Boolean);
      const number = match[at + 1].replace(/ ?[-–] ?/, ' to ');
      const filled = forms[at].sense.plain.replace('#', number);
      const sense = { ...forms[at].sense, plain: number === '1' ? filled.replace(/(?<=\b1 \p{L}+)s$/u, '') : filled };
      return { start: match.index, end: match.index + match[0].length, entries: [{ ...forms[at], sense }] };
    });
}

/** The term without a last full stop that also ends the sentence, as in "Take it b.i.d." */
function withoutSentenceEnd(block: string, span: Span): Span {
  const stop = /\s*\.$/.exec(block.slice(span.start, span.end));
  const isLast = /^(?:\s*$|\s+\p{Lu}(?:\p{Ll}|\s))/u.test(block.slice(span.end, span.end + 20));
  return stop && (isLast || stop[0] !== '.') ? { start: span.start, end: span.start + stop.index } : span;
}

/** Whether a match is only part of something longer, as "w/" is of "w/v", or initials that happen to spell a term. */
function isFragment(block: string, { start, end }: Span, { term }: Form): boolean {
  const [left, text, right] = [
    block.slice(Math.max(0, start - 2), start),
    block.slice(start, end),
    block.slice(end, end + 2),
  ];
  if (/^\p{L}[./]/u.test(term) && !term.includes(' ') && /\s\p{L}/u.test(text)) return true;
  if (/[./]$/.test(text) && /^\p{L}(?!\p{L})/u.test(right)) return true;
  return (
    /\p{L}\.$/u.test(left) ||
    (text.length === 1 ? /^[.-][\p{L}\d]/u : /^(?:\.\p{Ll}|-\d)/u).test(right) ||
    isInCompound(block, { start, end })
  );
}

/** Builds a function that finds the terms of a block, in order and without overlaps. */
export function createTermFinder(forms: readonly Form[]): (block: string) => Term[] {
  const hasNumber = ({ term }: Form): boolean => /^[^#]*#[^#]*$/.test(term) && term.length > 1;
  // The forms spell out their own plurals, and notes are careless with the case of "CT scan".
  const matchWords = createMatcher(
    forms.filter((form) => !hasNumber(form)),
    { variants: false, acronymCase: 'alone' },
  );
  const matchPatterns = createPatternMatcher(forms.filter(hasNumber));

  function resolve(block: string, siteAt: (span: Span) => Site, found: Found): Term[] {
    if (isFragment(block, found, found.entries[0])) return [];
    const site = siteAt(withoutSentenceEnd(block, found));
    // A lone capital is a word of its own only as a capital.
    const meets = ({ term, sense }: Form): boolean =>
      (term.length > 1 || term === site.text) && meetsContext(site, sense.context);
    // "PT" is not "pt", if the glossary knows both.
    const exact = /.\p{Lu}/u.test(site.text) ? found.entries.filter(({ term }) => term === site.text) : [];
    const applying = (exact.length > 0 ? exact : found.entries).filter(meets);
    if (applying.length > 0) return [{ site, forms: applying }];
    // The phrase does not apply here, but a term inside it may.
    const gap = site.text.search(/\s/);
    const parts =
      gap < 0
        ? []
        : [
            [0, gap],
            [gap, site.text.length],
          ];
    return parts.flatMap(([from, to]) =>
      matchWords(site.text.slice(from, to)).flatMap((inner) =>
        resolve(block, siteAt, {
          ...inner,
          start: found.start + from + inner.start,
          end: found.start + from + inner.end,
        }),
      ),
    );
  }

  return (block) => {
    const numbered = /\d/.test(block) ? matchPatterns(block) : [];
    const all = [...matchWords(block), ...numbered].sort((a, b) => a.start - b.start || b.end - a.end);
    if (all.length === 0) return [];
    const siteAt = createSiteFinder(block);
    let end = 0;
    return all.flatMap((found) => {
      if (found.start < end) return [];
      end = found.end;
      return resolve(block, siteAt, found);
    });
  };
}
