import { DefaultAbbrMarkerOptions, split, type splitOptions } from 'sentence-splitter';

/** A sentence with its offsets in the text. */
export interface SentenceSpan {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

// A block ends at a blank line, and before a list item, a heading, a table row or a "Label:" line.
const BLOCK_BREAK = /\n\s*\n|\n(?=[^\S\n]*(?:[-*•+]\s|\d+[.)]\s|#|\||\p{Lu}[\p{L} /]{0,30}:))/gu;
// What opens a block and is not part of its sentence: a bullet, a number, or a heading on a line of its own.
const OPENING = /^\s*(?:(?:#.*|[^\n.]*:|[^\p{Ll}\n.]+)[^\S\n]*(?:\n\s*|$))*(?:(?:[-*•+]|\d+[.)])\s+)?/u;

const CHART_ABBREVIATIONS = [
  'b.i.d.',
  't.i.d.',
  'q.i.d.',
  'q.d.',
  'p.o.',
  'p.r.n.',
  'i.v.',
  'i.m.',
  'approx.',
  'pt.',
  'vs.',
];
const { language } = DefaultAbbrMarkerOptions;
const OPTIONS: splitOptions = {
  AbbrMarker: { language: { ...language, ABBREVIATIONS: [...language.ABBREVIATIONS, ...CHART_ABBREVIATIONS] } },
};

/** Finds the sentences of a document. One may run over a line break. Headings and list markers are in none. */
export function splitSentences(text: string): SentenceSpan[] {
  const starts = [0, ...Array.from(text.matchAll(BLOCK_BREAK), (match) => match.index + match[0].length)];
  return starts.flatMap((blockStart, i) => {
    const block = text.slice(blockStart, starts[i + 1]);
    const opening = OPENING.exec(block)?.[0].length ?? 0;
    return split(block.slice(opening).replace(/\s/g, ' '), OPTIONS)
      .filter(({ type, raw }) => type === 'Sentence' && raw.trim())
      .map(({ range: [from], raw }) => {
        const start = blockStart + opening + from + raw.length - raw.trimStart().length;
        const end = start + raw.trim().length;
        return { text: text.slice(start, end), start, end };
      });
  });
}
