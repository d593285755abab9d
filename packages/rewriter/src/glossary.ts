import { splitLines } from '@kba/corpus';
import type { TermGraph } from '@kba/umls-graph';
import { GLOSSARY_FILES } from './glossary.generated.js';

const KINDS = ['word', 'modifier', 'name', 'note', 'ambiguous', 'keep'] as const;

/** One form of a term. docs/rewriting.md explains the kinds. */
export interface GlossaryEntry {
  readonly term: string;
  readonly plain: string;
  readonly kind: (typeof KINDS)[number];
  /** Whether the plain phrase always means the term, so that it can be replaced on the way to expert. */
  readonly reverse: boolean;
}

function parseGlossary(file: string, text: string): GlossaryEntry[] {
  return splitLines(text).flatMap((row, i) => {
    if (row.startsWith('#') || row.startsWith('term\t')) return [];
    const [termCell, plainCell = '', kindCell, reverse] = row.split('\t');
    const [terms, plains, kind] = [termCell.split('|'), plainCell.split('|'), KINDS.find((name) => name === kindCell)];
    if (!kind || (plains.length > 1 && plains.length !== terms.length)) {
      throw new Error(
        `${file}, line ${i + 1}: give a known kind, and one plain phrase or one for each form of the term.`,
      );
    }
    return terms.map((term, form) => ({ term, plain: plains[form] ?? plains[0], kind, reverse: reverse === 'yes' }));
  });
}

/** The entries that come with the package. */
export function bundledEntries(): GlossaryEntry[] {
  return Object.entries(GLOSSARY_FILES).flatMap(([file, text]) => parseGlossary(file, text));
}

/** A graph's edges as entries that replace in both directions. */
export function graphEntries({ edges }: Pick<TermGraph, 'edges'>): GlossaryEntry[] {
  return edges.map(({ expert, lay }) => ({ term: expert, plain: lay, kind: 'word', reverse: true }));
}
