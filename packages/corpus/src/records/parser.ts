import { CorpusError } from '../errors.js';
import { checkLineLength, MAX_LINE_LENGTH } from '../limits.js';
import { splitLines } from '../split-lines.js';
import { jsonLines, parseJsonDocument } from './json.js';
import { type FileRecord, isNamed, type LineParser, type Wanted } from './record.js';
import { mustBeTable, TITLE_LINES, tableParser } from './table.js';

/** Reads a file's records from its text, in pieces that are cut anywhere. A plain line is a record with a `text`. */
export interface RecordParser {
  /** Gives the records that this piece completes. */
  push(piece: string, isLast: boolean): FileRecord[];
  /** Whether the file has turned out to be plain text. */
  readonly isPlain: boolean;
}

/** The longest string that the engine can hold, less a margin. */
const MAX_DOCUMENT = 500_000_000;

/** Which kind of JSON a text starts as, if any. `unsure` asks for more of it. */
function kindOf(start: string, file: string, isLast: boolean): 'lines' | 'document' | 'unsure' | undefined {
  const text = start.trimStart();
  if (!isLast && /^(\[\s*)?(\{\s*)?$/.test(text)) return 'unsure';
  if (/^\[\s*\{\s*"|^\[\s*[\r\n]\s*["[]/.test(text) || (isNamed(file, 'json') && text[0] === '[')) return 'document';
  if (isNamed(file, 'jsonl', 'ndjson')) return 'lines';
  if (!/^\{\s*"/.test(text)) return text && isNamed(file, 'json') ? 'document' : undefined;
  const next = /[\r\n]\s*(\S)/.exec(text.slice(0, MAX_LINE_LENGTH + 2));
  if (!next) return isLast || text.length > MAX_LINE_LENGTH ? 'document' : 'unsure';
  return next[1] === '{' || text.slice(0, next.index).trimEnd().endsWith('}') ? 'lines' : 'document';
}

/** Starts to read a file. Its first lines decide the format. */
export function createRecordParser(wanted: Wanted): RecordParser {
  const { file } = wanted;
  const plain: LineParser = (lines, first) => lines.map((text, i) => ({ file, line: first + i, fields: { text } }));
  let [rest, first] = ['', 1];
  let kind: ReturnType<typeof kindOf> = 'unsure';
  let parse: LineParser | undefined;
  return {
    get isPlain() {
      return parse === plain;
    },
    push(piece, isLast) {
      if (rest.length + piece.length > MAX_DOCUMENT)
        throw new CorpusError({ file }, 'the JSON document is over 500 MB. Convert it to JSON Lines.');
      rest += piece;
      if (kind === 'unsure') kind = kindOf(rest, file, isLast);
      if (kind === 'unsure') return [];
      if (kind === 'document') return isLast ? parseJsonDocument(rest, wanted) : [];

      // A carriage return at the very end may be half of a line ending.
      const cut = isLast ? rest.length : Math.max(rest.lastIndexOf('\n'), rest.slice(0, -1).lastIndexOf('\r')) + 1;
      const lines = splitLines(rest.slice(0, cut));
      for (const [i, { length }] of lines.entries()) checkLineLength(length, { file, line: first + i });
      checkLineLength(rest.length - cut - 1, { file, line: first + lines.length });
      const isDecidable =
        isLast || (lines.some((line) => line.trim()) && (lines.length >= TITLE_LINES || !mustBeTable(wanted)));
      if (!parse && !isDecidable) return [];
      parse ??= kind === 'lines' ? jsonLines(file) : (tableParser(lines, wanted) ?? plain);
      [rest, first] = [rest.slice(cut), first + lines.length];
      return parse(lines, first - lines.length, isLast);
    },
  };
}

/** Reads JSON, JSON Lines, or a table whose header has one of the `wanted` names. Gives nothing for plain text. */
export function parseRecords(text: string, wanted: readonly string[], file: string): FileRecord[] | undefined {
  const parser = createRecordParser({ file, names: wanted });
  const records = parser.push(text, true);
  return parser.isPlain ? undefined : records;
}
