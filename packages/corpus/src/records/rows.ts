import { parse } from 'csv-parse/browser/esm/sync';
import { CorpusError } from '../errors.js';
import { MAX_LINE_LENGTH } from '../limits.js';

/** The cells of a row, and the line that it starts on. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** Reads rows by the rules of CSV, until they end or break those rules. `used` counts the lines of the whole rows. */
function parseQuoted(
  lines: readonly string[],
  delimiter: string,
  first: number,
): { rows: Row[]; used: number; isOpen: boolean } {
  const rows: Row[] = [];
  let used = 0;
  try {
    parse(lines.join('\n'), {
      delimiter,
      record_delimiter: '\n',
      relax_quotes: delimiter !== '\t',
      relax_column_count: true,
      on_record(cells: string[], { lines: read }): undefined {
        rows.push({ line: first + used, cells });
        used = read;
      },
    });
    return { rows, used: lines.length, isOpen: false };
  } catch (error) {
    return { rows, used, isOpen: (error as { code?: string }).code === 'CSV_QUOTE_NOT_CLOSED' };
  }
}

const unquote = (cell: string): string =>
  cell.length > 1 && cell[0] === '"' && cell.endsWith('"') && !cell.slice(1, -1).replaceAll('""', '').includes('"')
    ? cell.slice(1, -1).replaceAll('""', '"')
    : cell;

/** The cells of one line, as far as they can be told without the lines after it. */
export function cellsOf(line: string, delimiter: string): readonly string[] {
  const quoted = delimiter !== '\t' && line.includes('"') ? parseQuoted([line], delimiter, 1).rows[0] : undefined;
  return quoted?.cells ?? line.split(delimiter).map(unquote);
}

/** Gives a function that turns the next lines of a table into rows. It holds back those of a cell that is still open. */
export function rowParser(
  delimiter: string,
  width: number,
  file: string,
): (lines: readonly string[], first: number, isLast: boolean) => Row[] {
  let held: readonly string[] = [];
  return (more, next, isLast) => {
    const [lines, first] = [[...held, ...more], next - held.length];
    const keep = (rows: Row[], used: number): Row[] => {
      held = lines.slice(used);
      return rows;
    };
    // Most TSV is not quoted, so a quote is text unless it wraps a whole cell. A spreadsheet also quotes tabs and line
    // breaks; that shows as rows of the wrong width in lines that keep the rules of CSV throughout.
    const tabbed =
      delimiter === '\t' ? lines.map((row, i) => ({ line: first + i, cells: cellsOf(row, '\t') })) : undefined;
    const unquoted = (rows: Row[]): Row[] => {
      const last = lines.findLastIndex((line) => line.trim());
      return !isLast && lines[last]?.includes('"') ? keep(rows.slice(0, last), last) : keep(rows, lines.length);
    };
    if (tabbed?.every(({ cells }, i) => cells.length === width || !lines[i].trim())) return unquoted(tabbed);
    const { rows, used, isOpen } = parseQuoted(lines, delimiter, first);
    const mayClose = isOpen && !isLast && lines.slice(used).join('').length <= MAX_LINE_LENGTH;
    if (used === lines.length || mayClose) return keep(rows, used);
    if (tabbed) return unquoted(tabbed);
    throw new CorpusError(
      { file, line: first + used },
      'a quote is never closed. Close it, and double any quote inside the cell.',
    );
  };
}
