import { CorpusError } from './errors.js';
import { type Mention, msdMentions } from './msd.js';
import { type FileRecord, fieldOf, parseRecords } from './records.js';
import { splitLines } from './split-lines.js';

/** The two styles of a corpus. */
export type Style = 'expert' | 'lay';

/** A sentence of a corpus file. */
export interface Sentence {
  readonly text: string;
  /** Where it stands in the file, from 1. */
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
  /** Gives a blank line as an empty text, so that the sentences stay in step with another file. */
  readonly keepBlank?: boolean;
}

/** The usual names of the field that holds a sentence. */
export const TEXT_FIELDS = ['text', 'sentence'];

const STYLES = new Map<string, Style>([
  ['0', 'expert'], // MSD's labels
  ['1', 'lay'],
  ['expert', 'expert'],
  ['lay', 'lay'],
  ['layman', 'lay'],
]);

/** Reads one record as a sentence. Gives nothing if its text is blank. */
export function sentenceOf(record: FileRecord, known?: Style): Sentence | undefined {
  const names = known ? [...TEXT_FIELDS, known] : TEXT_FIELDS;
  const value = fieldOf(record, names);
  if (typeof value !== 'string')
    throw new CorpusError(record, `there is no ${names.join(' or ')} field with text in it. Add one.`);
  const text = value.replace(/\s/g, ' ').trim();
  if (!text) return undefined;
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
  if (label && !style) throw new CorpusError(record, 'the style must be expert or 0, or lay or 1.');
  const doc = String(fieldOf(record, ['doc', 'document']) ?? '').trim() || undefined;
  return { text, line: record.line, style, doc, mentions: msdMentions(record, text) };
}

/** Reads plain lines, TSV, CSV, JSON Lines or MSD, a sentence to a line or row. Blank ones are passed over. */
export function parseSentences(
  content: string,
  { file = 'The input', style, keepBlank }: SentenceOptions = {},
): Sentence[] {
  const records =
    parseRecords(content, style ? [...TEXT_FIELDS, style] : TEXT_FIELDS, file) ??
    splitLines(content).map((text, i) => ({ file, line: i + 1, fields: { text } }));
  return records.flatMap((record) => sentenceOf(record, style) ?? (keepBlank ? { text: '', line: record.line } : []));
}
