import { CorpusError } from './errors.js';
import type { FileRecord } from './records/record.js';

/** A concept's place in a sentence, as offsets into its text. */
export interface Mention {
  readonly concept: string;
  readonly start: number;
  readonly end: number;
}

interface Annotation {
  range?: [number, number];
  term?: string;
  cui?: string | string[];
}

const squeeze = (text: string): string => text.replace(/\s/g, '').toLowerCase();

/** Turns the `concepts` of an MSD record, whose ranges count words, into one mention for each CUI. */
export function msdMentions(record: FileRecord, text: string): Mention[] | undefined {
  const { concepts } = record.fields;
  if (!Array.isArray(concepts)) return undefined;
  const words = Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => ({ start: index, end: index + word.length }));
  return concepts.flatMap((annotation: Annotation | null, i) => {
    const { range, term = '', cui } = annotation ?? {};
    const [first, bound] = Array.isArray(range) ? range.map(Number) : [-1, -1];
    const spans = [bound - 1, bound]
      .filter((last) => words[first] && words[last] && first <= last)
      .map((last) => ({ start: words[first].start, end: words[last].end }));
    // The end of a range is exclusive, unless only the inclusive reading spells the term.
    const span = spans.find(({ start, end }) => squeeze(text.slice(start, end)) === squeeze(String(term))) ?? spans[0];
    if (!span || cui === undefined) {
      const needs = `a "cui", and a "range" within the ${words.length} words of the text`;
      throw new CorpusError(record, `concept ${i + 1} needs ${needs}. Correct it, or remove it.`);
    }
    return [cui].flat().map((concept) => ({ concept: String(concept), ...span }));
  });
}
