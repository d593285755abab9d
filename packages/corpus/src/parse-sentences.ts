import { noText, STYLE_FIELDS, type Style, TEXT_FIELDS, wantedFor } from './columns.js';
import { CorpusError } from './errors.js';
import { type Mention, msdMentions } from './msd.js';
import { createRecordParser } from './records/parser.js';
import { type FileRecord, fieldOf, type Wanted } from './records/record.js';

/** A sentence of a corpus file. */
export interface Sentence {
  readonly text: string;
  /** Where it stands in the file, from 1. In a JSON document or a Parquet file, this is its row. */
  readonly line: number;
  readonly style?: Style;
  /** The document that it comes from. */
  readonly doc?: string;
  /** Its annotated concepts, in an MSD file. */
  readonly mentions?: readonly Mention[];
}

/** Options of {@link parseSentences}. */
export interface SentenceOptions {
  /** The file's name, for errors. Its ending tells a table from plain text. */
  readonly file?: string;
  /** The style of the whole file. Without it, a `style` or `label` field is read. */
  readonly style?: Style;
  /** The column that holds the text: its name, or its number from 1 in a table with no header. */
  readonly column?: string;
  /** Gives a blank line as an empty text, so that the sentences stay in step with another file. */
  readonly keepBlank?: boolean;
}

const STYLES = new Map<string, Style>([
  ['0', 'expert'], // MSD's labels
  ['1', 'lay'],
  ['expert', 'expert'],
  ['lay', 'lay'],
  ['layman', 'lay'],
]);

/** The columns that may hold the sentences of a file. */
export function wantedSentences({ file = 'The input', style, column }: SentenceOptions): Wanted {
  return wantedFor(file, column, style ? [...TEXT_FIELDS, ...STYLE_FIELDS[style]] : TEXT_FIELDS);
}

function styleOf(record: FileRecord, known: Style | undefined): Style | undefined {
  const label = String(fieldOf(record, ['style', 'label']) ?? '').trim();
  const stated = STYLES.get(label.toLowerCase());
  const style = known ?? stated;
  // Outside MSD, a label of 0 or 1 may mean anything.
  if (stated && stated !== style && (Number.isNaN(Number(label)) || 'concepts' in record.fields)) {
    throw new CorpusError(
      record,
      `the sentence is labelled ${stated}, in a file that is read as ${style}. Read the file as labelled.`,
    );
  }
  if (label && !style && 'style' in record.fields)
    throw new CorpusError(record, 'the style must be expert or 0, or lay or 1.');
  return style;
}

/** The texts of a record's field, as they stand. A list gives several, and a cell that is empty or null gives none. */
export function textsOf(record: FileRecord, names: readonly string[]): string[] {
  const value = fieldOf(record, names);
  if (typeof value === 'string') return [value];
  if (typeof value === 'number' || typeof value === 'bigint') return [String(value)];
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  if (value === undefined && names.some((name) => Object.hasOwn(record.fields, name))) return [];
  throw noText(record, names);
}

/** A text on one line, with plain spaces. */
export const flatten = (text: string): string => text.replace(/[^\S ]/g, ' ').trim();

/** The sentences of one record. With `keepBlank` it is always one. */
export function sentencesOf(
  record: FileRecord,
  names: readonly string[],
  { style: known, keepBlank }: SentenceOptions,
): Sentence[] {
  const texts = textsOf(record, names).map(flatten).filter(Boolean);
  if (texts.length === 0) return keepBlank ? [{ text: '', line: record.line }] : [];
  const [style, doc] = [styleOf(record, known), String(fieldOf(record, ['doc', 'document']) ?? '').trim() || undefined];
  return texts
    .slice(0, keepBlank ? 1 : undefined)
    .map((text) => ({ text, line: record.line, style, doc, mentions: msdMentions(record, text) }));
}

/** Reads plain lines, TSV, CSV, JSON, JSON Lines, MSD or PLABA, a sentence to a line or row. Blank ones are passed over. */
export function parseSentences(content: string, options: SentenceOptions = {}): Sentence[] {
  const wanted = wantedSentences(options);
  return createRecordParser(wanted)
    .push(content, true)
    .flatMap((record) => sentencesOf(record, wanted.names, options));
}
