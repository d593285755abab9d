import { DefaultAbbrMarkerOptions, split, type splitOptions } from 'sentence-splitter';
import { type Block, findBlocks } from './find-blocks.js';

/** A sentence with its offsets in the text. `kind` is that of its block. */
export type SentenceSpan = Block;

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

/** Finds the sentences of a document. One may run over a line break. Headings, list markers and code are in none. */
export function splitSentences(document: string): SentenceSpan[] {
  return findBlocks(document)
    .filter(({ kind }) => kind !== 'heading')
    .flatMap((block) =>
      split(block.text.replace(/\s/g, ' '), OPTIONS)
        .filter(({ type, raw }) => type === 'Sentence' && raw.trim())
        .map(({ range: [at], raw }) => {
          const from = at + raw.length - raw.trimStart().length;
          const to = from + raw.trim().length;
          return {
            kind: block.kind,
            text: block.text.slice(from, to),
            start: block.start + from,
            end: block.start + to,
          };
        }),
    );
}
