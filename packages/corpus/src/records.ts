import { parse } from 'csv-parse/browser/esm/sync';
import { CorpusError } from './errors.js';
import { splitLines } from './split-lines.js';

/** A row of a table, or an object of a JSON Lines file. Field names are in lower case. */
export interface FileRecord {
  readonly file: string;
  readonly line: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

const TITLE_LINES = 20;
const normalName = (name: string): string => name.replaceAll('"', '').trim().toLowerCase();

function parseJsonLines(lines: readonly string[], file: string): FileRecord[] {
  return lines.flatMap((text, i) => {
    if (!text.trim()) return [];
    try {
      const fields = Object.entries(JSON.parse(text)).map(([name, value]) => [normalName(name), value]);
      return [{ file, line: i + 1, fields: Object.fromEntries(fields) }];
    } catch {
      throw new CorpusError({ file, line: i + 1 }, 'this is not valid JSON. Put one whole object on each line.');
    }
  });
}

interface Row {
  readonly line: number;
  readonly cells: string[];
}

/** Reads rows by the rules of CSV, until they end or break those rules at `brokenLine`. */
function parseQuoted(
  lines: readonly string[],
  delimiter: string,
  offset: number,
): { rows: Row[]; brokenLine?: number } {
  const rows: Row[] = [];
  let line = offset + 1;
  try {
    parse(lines.join('\n'), {
      delimiter,
      relax_quotes: delimiter !== '\t',
      relax_column_count: true,
      on_record(cells: string[], { lines: read }): undefined {
        rows.push({ line, cells });
        line = offset + read + 1;
      },
    });
    return { rows };
  } catch {
    return { rows, brokenLine: line };
  }
}

/**
 * Most TSV is not quoted, so a quote is text unless it wraps a whole cell. A spreadsheet also quotes tabs and line
 * breaks; that shows as rows of the wrong width in a file that keeps the rules of CSV throughout.
 */
function parseTabbed(lines: readonly string[], width: number, offset: number): Row[] {
  const unquote = (cell: string): string =>
    /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  const rows = lines.map((row, i) => ({ line: offset + i + 1, cells: row.split('\t').map(unquote) }));
  if (rows.every(({ cells }) => cells.length === width || !cells.some(Boolean))) return rows;
  const quoted = parseQuoted(lines, '\t', offset);
  return quoted.brokenLine ? rows : quoted.rows;
}

function parseRows(lines: readonly string[], delimiter: string, width: number, offset: number, file: string): Row[] {
  if (delimiter === '\t') return parseTabbed(lines, width, offset);
  const { rows, brokenLine: line } = parseQuoted(lines, delimiter, offset);
  if (line)
    throw new CorpusError({ file, line }, 'a quote is never closed. Close it, and double any quote inside the cell.');
  return rows;
}

function parseTable(lines: readonly string[], wanted: readonly string[], file: string): FileRecord[] | undefined {
  // Only a file that is named as a table may have a title, commas, or a single column: a sentence is never a header.
  const isTable = /\.[ct]sv(\.gz)?$/i.test(file);
  const delimiters = /\.csv(\.gz)?$/i.test(file) ? [',', ';', '\t'] : isTable ? ['\t', ',', ';'] : ['\t'];
  for (const [index, header] of lines.slice(0, isTable ? TITLE_LINES : 1).entries()) {
    for (const delimiter of delimiters) {
      const names = header.split(delimiter).map(normalName);
      if (!wanted.some((name) => names.includes(name)) || (names.length === 1 && !isTable)) continue;
      return parseRows(lines.slice(index + 1), delimiter, names.length, index + 1, file)
        .filter(
          ({ cells }) => cells.some((cell) => cell.trim()) && cells.some((cell, i) => normalName(cell) !== names[i]),
        )
        .map(({ line, cells }) => {
          if (cells.slice(names.length).some((cell) => cell.trim())) {
            const problem = `the row has ${cells.length} cells, but the header has ${names.length}.`;
            throw new CorpusError(
              { file, line },
              `${problem} Quote a text that holds the separator, or remove the separator.`,
            );
          }
          return { file, line, fields: Object.fromEntries(names.map((name, i) => [name, cells[i]])) };
        });
    }
  }
  if (!isTable) return undefined;
  throw new CorpusError(
    { file, line: 1 },
    `no header names a column ${wanted.join(', ')}. Add a header, or rename the column.`,
  );
}

/** Reads JSON Lines, or a table whose header has one of the `wanted` names. Gives nothing for plain text. */
export function parseRecords(text: string, wanted: readonly string[], file: string): FileRecord[] | undefined {
  if (/^\s*(\[\s*[{"]|\{\s*\n)/.test(text) && /\.json(\.gz)?$/i.test(file)) {
    throw new CorpusError(
      { file },
      'this is one JSON document. Convert it to JSON Lines, with one object on each line.',
    );
  }
  const lines = splitLines(text);
  return /^\s*\{\s*"/.test(text) || /\.(jsonl|ndjson)(\.gz)?$/i.test(file)
    ? parseJsonLines(lines, file)
    : parseTable(lines, wanted, file);
}

/** The value of the first of these fields that a record has. */
export function fieldOf({ fields }: FileRecord, names: readonly string[]): unknown {
  return names.map((name) => fields[name]).find((value) => value !== undefined && value !== null);
}
