import { findBlocks } from '@kba/corpus';
import type { Span } from '@kba/style-metrics';
import { createMatcher, type Style, type TermGraph } from '@kba/umls-graph';
import type { GlossaryEntry } from '../glossary/entry.js';
import { formsOf } from '../glossary/forms.js';
import { medicalGlossary } from '../glossary/medical.js';
import { keepLineBreaks } from '../line-breaks.js';
import type { Changes, Edit, RewriteOptions, Warning } from '../rewrite.js';
import { editBlock } from './edit-block.js';
import { createTermFinder, type Term } from './find-terms.js';
import { definedAbbreviations, findJargon } from './jargon.js';
import { hideVerbatim } from './markup.js';

/** The terms that a rewriter knows. Where two entries apply, the one from the earlier option here wins. */
export interface GlossaryOptions {
  /** Terms that stay as they are, also inside a longer term and in a model's output. */
  readonly keep?: readonly string[];
  /** Entries of your own. `parseGlossary` reads them from a file. */
  readonly entries?: readonly GlossaryEntry[];
  /** Its edges replace in both directions. */
  readonly graph?: Pick<TermGraph, 'edges'>;
  /** Default: the medical glossary. Give one of another field, or `[]` for none. */
  readonly glossary?: readonly GlossaryEntry[];
}

/** Finds a glossary's edits to a document. */
export type GlossaryEditor = (text: string, options: Required<Pick<RewriteOptions, 'to' | 'terms'>>) => Changes;

const AMBIGUOUS = 'This term has several meanings, so it was left as it is.';
const JARGON = 'This looks like jargon that the glossary cannot explain here, so it was left as it is.';

/** A sense that needs a context goes before one that does not, and a definition or a warning comes last. */
function narrowestFirst(entries: readonly GlossaryEntry[]): GlossaryEntry[] {
  const rankOf = ({ context = '', use }: GlossaryEntry): number =>
    /(?:^|;)\s*[^!\s]/.test(context) ? 0 : use === 'ambiguous' ? 3 : use === 'define' ? 2 : 1;
  const ranks = entries.map(rankOf);
  return [0, 1, 2, 3].flatMap((rank) => entries.filter((_, i) => ranks[i] === rank));
}

/** All the entries that some options give, the winning ones first. */
export function entriesOf({
  keep = [],
  entries = [],
  graph,
  glossary = medicalGlossary(),
}: GlossaryOptions): GlossaryEntry[] {
  const edges = graph?.edges.map(
    ({ expert, lay }): GlossaryEntry => ({ term: expert, plain: lay, grammar: 'phrase', reverse: true }),
  );
  return [
    ...keep.map((term): GlossaryEntry => ({ term, plain: '', use: 'keep' })),
    ...narrowestFirst(entries),
    ...(edges ?? []),
    ...narrowestFirst(glossary),
  ];
}

/** The terms that the caller asked to keep, as a function that finds them. */
export function createKeptFinder({ keep = [], entries = [] }: GlossaryOptions): (text: string) => Span[] {
  const terms = [...keep, ...entries.flatMap(({ term, use }) => (use === 'keep' ? term.split('|') : []))];
  return terms.length > 0 ? createMatcher(terms.map((term) => ({ term }))) : () => [];
}

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Builds an editor. Each direction is compiled when it is first used. */
export function createGlossaryEditor(
  entries: readonly GlossaryEntry[],
  findKept: (text: string) => Span[],
): GlossaryEditor {
  const compile = (to: Style): { findTerms: (block: string) => Term[]; openers: Set<string> } => {
    const forms = formsOf(entries, to);
    const isOpener = ({ term, sense }: (typeof forms)[number]): boolean =>
      sense.grammar === 'modifier' || (sense.grammar === 'noun' && term.includes(' '));
    const known = forms.filter(isOpener).map(({ term }) => term.toLowerCase().split(' ')[0]);
    return { findTerms: createTermFinder(forms), openers: new Set(known) };
  };
  const directions: Partial<Record<Style, ReturnType<typeof compile>>> = {};

  return (text, { to, terms }) => {
    directions[to] ??= compile(to);
    const { findTerms, openers } = directions[to];
    const editing = { to, terms, openers, explained: new Set<string>() };
    const [defined, reported] = [definedAbbreviations(text), new Set<string>()];
    const [edits, warnings] = [[] as Edit[], [] as Warning[]];
    for (const { text: visible, start: offset } of findBlocks(text)) {
      const block = hideVerbatim(visible);
      const [kept, all] = [findKept(block), findTerms(block)];
      const found = all.filter(({ site }) => !defined.has(site.text) && !kept.some((span) => overlaps(span, site)));
      for (const edit of editBlock(block, found, editing)) {
        const [start, end] = [offset + edit.start, offset + edit.end];
        edits.push(keepLineBreaks(text, { ...edit, start, end, original: text.slice(start, end) }, edits.at(-1)?.end));
      }
      if (to === 'expert') continue;
      const ambiguous = found.flatMap(({ site: { start, end }, forms: [{ sense }] }): Warning[] => {
        const meanings = sense.plain
          .split(';')
          .map((meaning) => meaning.trim())
          .filter(Boolean);
        return sense.use === 'ambiguous' ? [{ kind: 'ambiguous', message: AMBIGUOUS, start, end, meanings }] : [];
      });
      const unexplained = findJargon(block).flatMap((span): Warning[] => {
        const word = block.slice(span.start, span.end);
        const isKnown =
          defined.has(word) ||
          all.some(({ site }) => overlaps(site, span)) ||
          kept.some((other) => overlaps(other, span));
        if (isKnown || reported.has(word.toLowerCase())) return [];
        reported.add(word.toLowerCase());
        return [{ kind: 'jargon', message: JARGON, ...span }];
      });
      for (const warning of [...ambiguous, ...unexplained].sort((a, b) => a.start - b.start)) {
        warnings.push({ ...warning, start: offset + warning.start, end: offset + warning.end });
      }
    }
    return { edits, warnings };
  };
}
