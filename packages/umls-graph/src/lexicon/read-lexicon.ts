import { TermFileError } from '../errors.js';
import { CHV_COLUMNS, chvReader } from './chv.js';
import type { Fail, LexiconPart, LineReader, ReadLexiconOptions } from './entry.js';
import { oboReader } from './obo.js';
import { tableReader } from './table.js';
import { conceptNamesReader, definitionsReader, RRF_FIELDS, semanticTypesReader } from './umls.js';

/** A file's content, whole or in pieces. Bytes are UTF-8. A Node stream and a fetched body both fit. */
export type TextSource = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The formats that are told apart by their content. */
export type LexiconFormat = keyof typeof RRF_FIELDS | 'CHV' | 'OBO' | 'table';

/** Enough of a file to tell its format. */
const HEAD = 4096;
const LONGEST_LINE = 1 << 20;

function formatOf(head: string, file: string): LexiconFormat {
  const [first = '', second = ''] = head.trimStart().split(/[\r\n]+/, 2);
  if (/^C\w?\d+\|/.test(first)) {
    const fields = first.split('|').length - 1;
    const names = Object.keys(RRF_FIELDS) as (keyof typeof RRF_FIELDS)[];
    const name =
      names.find((name) => RRF_FIELDS[name] === fields) ?? names.find((name) => file.toUpperCase().includes(name));
    if (name) return name;
    throw new TermFileError(file, 1, `this UMLS file has ${fields} fields in a row. Give MRCONSO, MRSTY or MRDEF.`);
  }
  const row = /^cui\t/i.test(first) ? second : first;
  if (/^C\d{7}\t/.test(row) && row.split('\t').length >= CHV_COLUMNS && /\t(yes|no)\t(yes|no)\t(yes|no)\t/i.test(row))
    return 'CHV';
  return /\.obo(\.gz)?$/i.test(file) || /^(\[Term\]|format-version:)/m.test(head) ? 'OBO' : 'table';
}

/** Reads text in pieces of any size. `format` is known from the first part on. */
export function createLexiconParser({
  file = 'The lexicon',
  ...filters
}: ReadLexiconOptions): (text: string, isLast: boolean) => (LexiconPart & { format: LexiconFormat }) | undefined {
  let [rest, number] = ['', 0];
  let opened: { format: LexiconFormat; reader: LineReader } | undefined;
  const fail: Fail = (problem, line = number) => {
    throw new TermFileError(file, line ?? undefined, problem);
  };
  const readers: Record<LexiconFormat, () => LineReader> = {
    MRCONSO: () => conceptNamesReader(filters, fail),
    MRSTY: () => semanticTypesReader(fail),
    MRDEF: () => definitionsReader(filters, fail),
    CHV: () => chvReader(filters, fail),
    OBO: () => oboReader(fail),
    table: () => tableReader(fail),
  };
  return (text, isLast) => {
    rest += text;
    if (!opened) {
      if (!isLast && rest.length < HEAD) return undefined;
      rest = rest.replace(/^\uFEFF/, '');
      const format = formatOf(rest.slice(0, 16 * HEAD), file);
      opened = { format, reader: readers[format]() };
    }
    // A carriage return at the end may be the first half of a line ending.
    const lines = rest.includes('\r') ? rest.split(isLast ? /\r\n?|\n/ : /\r\n|\r(?!$)|\n/) : rest.split('\n');
    rest = lines.pop() ?? '';
    if (isLast && rest) lines.push(rest);
    const part = { format: opened.format, entries: [], facts: [] };
    for (const line of lines) {
      number++;
      opened.reader.line(line, part);
    }
    if (rest.length > LONGEST_LINE)
      fail('the line is over a million characters long. Check that this is a lexicon.', number + 1);
    if (isLast) opened.reader.end?.(part);
    return part;
  };
}

/**
 * Streams a lexicon: `MRCONSO`, `MRSTY` or `MRDEF` of UMLS, the Consumer Health Vocabulary, OBO, TSV or CSV, whichever
 * it is. It gives a part for each piece of the source, and holds no more.
 */
export async function* readLexicon(
  source: TextSource,
  options: ReadLexiconOptions = {},
): AsyncGenerator<LexiconPart & { format: LexiconFormat }> {
  const [parse, decoder] = [createLexiconParser(options), new TextDecoder()];
  for await (const piece of typeof source === 'string' ? [source] : source) {
    const part = parse(typeof piece === 'string' ? piece : decoder.decode(piece, { stream: true }), false);
    if (part) yield part;
  }
  const last = parse(decoder.decode(), true);
  if (last) yield last;
}
