import { findBlocks } from '@kba/corpus';
import type { Span } from '@kba/style-metrics';
import { createMatcher, type Style, type TermGraph } from '@kba/umls-graph';
import type { GlossaryEntry } from '../glossary/entry.js';
import { formsOf } from '../glossary/forms.js';
import { medicalGlossary } from '../glossary/medical.js';
import { keepLineBreaks } from '../line-breaks.js';
import type { Changes, Edit, RewriteOptions, Warning } from '../rewrite.js';
import { type Editing, editBlock } from './edit-block.js';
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
  return terms.length > 0
    ? createMatcher(
        terms.map((term) => ({ term })),
        { acronymCase: 'alone' },
      )
    : () => [];
}

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** What an editor needs for one direction. */
interface Direction extends Pick<Editing, 'openers' | 'closers'> {
  readonly findTerms: (block: string) => Term[];
}

function compile(entries: readonly GlossaryEntry[], to: Style): Direction {
  const forms = formsOf(entries, to);
  const phrases = forms
    .filter(({ term, sense }) => sense.grammar === 'modifier' || (sense.grammar === 'noun' && term.includes(' ')))
    .map(({ term }) => term.toLowerCase().split(' '));
  return {
    findTerms: createTermFinder(forms),
    openers: new Set(phrases.map(([first]) => first)),
    closers: new Set(phrases.map((words) => words[words.length - 1])),
  };
}

/** The warnings about a block. `known` are the places of its terms, and `settled` the words that need no warning. */
function warningsAbout(block: string, terms: readonly Term[], known: readonly Span[], settled: Set<string>): Warning[] {
  const warnings = terms.flatMap(({ site: { start, end }, forms: [{ sense }] }): Warning[] => {
    if (sense.use !== 'ambiguous') return [];
    const meanings = sense.plain.split(';').flatMap((meaning) => meaning.trim() || []);
    return [{ kind: 'ambiguous', message: AMBIGUOUS, start, end, meanings }];
  });
  for (const span of findJargon(block)) {
    const word = block.slice(span.start, span.end).toLowerCase();
    if (settled.has(word) || known.some((other) => overlaps(other, span))) continue;
    settled.add(word);
    warnings.push({ kind: 'jargon', message: JARGON, start: span.start, end: span.end });
  }
  return warnings.sort((a, b) => a.start - b.start);
}

/** Builds an editor. Each direction is compiled when it is first used. */
export function createGlossaryEditor(
  entries: readonly GlossaryEntry[],
  findKept: (text: string) => Span[],
): GlossaryEditor {
  const directions: Partial<Record<Style, Direction>> = {};
  return (text, { to, terms }) => {
    directions[to] ??= compile(entries, to);
    const { findTerms, openers, closers } = directions[to];
    const editing = { to, terms, openers, closers, explained: new Set<string>() };
    const defined = definedAbbreviations(text);
    const settled = new Set(Array.from(defined, (abbreviation) => abbreviation.toLowerCase()));
    const [edits, warnings] = [[] as Edit[], [] as Warning[]];
    for (const { text: visible, start: offset } of findBlocks(text)) {
      const block = hideVerbatim(visible);
      const [kept, all] = [findKept(block), findTerms(block)];
      const found = all.filter(({ site }) => !defined.has(site.text) && !kept.some((span) => overlaps(span, site)));
      for (const { kind, start: from, end: until, replacement, definition } of editBlock(block, found, editing)) {
        const [start, end] = [offset + from, offset + until];
        const edit = { kind, start, end, original: text.slice(start, end), replacement, definition };
        edits.push(keepLineBreaks(text, edit, edits.at(-1)?.end));
      }
      if (to === 'expert') continue;
      for (const warning of warningsAbout(block, found, [...all.map(({ site }) => site), ...kept], settled)) {
        warnings.push({ ...warning, start: offset + warning.start, end: offset + warning.end });
      }
    }
    return { edits, warnings };
  };
}
