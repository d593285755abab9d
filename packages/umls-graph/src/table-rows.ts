// Tables of terms, as people save them from a spreadsheet.
import { parse } from 'csv-parse/browser/esm/sync';
import type { Fail } from './lexicon/entry.js';

const COLUMNS = {
  concept: /^(concept|concept.?id|cui|id)$/,
  term: /^(term|name|synonym|phrase)$/,
  style: /^style$/,
  expert: /^expert(.?term)?$/,
  lay: /^(lay|layman|layperson|plain)(.?term)?$/,
};

/** The lines that a title above the header may take. */
const TITLE_LINES = 20;
const CELL_LINES = 50;

/** A row by column name, in lower case. Cells are trimmed, and a column that the table lacks is absent. */
export type Row = Readonly<Record<string, string | undefined>>;

/** Reads a table a line at a time. */
export interface RowReader {
  /** Gives the row that this line ends, if it ends one that is not blank. */
  line(text: string): { row: Row; line: number } | undefined;
  end(): void;
}

function headerOf(line: string): { names: string[]; delimiter: string } | undefined {
  for (const delimiter of ['\t', ',', ';']) {
    const written = line.split(delimiter).map((name) => name.replaceAll('"', '').trim().toLowerCase());
    const names = written.map((name) => Object.entries(COLUMNS).find(([, pattern]) => pattern.test(name))?.[0] ?? name);
    const has = (...wanted: string[]): boolean => wanted.every((name) => names.includes(name));
    if (has('concept', 'term') || has('expert', 'lay')) return { names, delimiter };
  }
  return undefined;
}

/** Finds a header that names `concept` and `term`, or `expert` and `lay`, and then reads the rows below it. */
export function rowReader(fail: Fail): RowReader {
  let header: (ReturnType<typeof headerOf> & { text: string }) | undefined;
  let [lines, open] = [0, [] as string[]];
  const noHeader = (): never =>
    fail('no header was found. Name the columns "concept" and "term", or "expert" and "lay".', 1);
  const unclosed = (): never =>
    fail('a quote is never closed. Close it, and double any quote inside the cell.', lines - open.length + 1);

  function cellsOf(row: string, delimiter: string): string[] | undefined {
    try {
      return row.includes('"') ? parse(row, { delimiter, relax_quotes: true })[0] : row.split(delimiter);
    } catch {
      return undefined;
    }
  }

  return {
    line(text) {
      lines++;
      if (!header) {
        const found = headerOf(text);
        if (!found && lines >= TITLE_LINES) noHeader();
        header = found && { ...found, text };
        return undefined;
      }
      if (open.length === 0 && (text.startsWith('#') || text === header.text)) return undefined;
      open.push(text);
      // A spreadsheet puts quotes around a cell that holds a line break.
      const cells = cellsOf(open.join(' '), header.delimiter)?.map((cell) =>
        cell.trim().replace(/^'(?=['=+\-@#])/, ''),
      );
      if (!cells) return open.length < CELL_LINES ? undefined : unclosed();
      const [line, { names }] = [lines - open.length + 1, header];
      open = [];
      if (cells.slice(names.length).some(Boolean))
        fail(`the row has more than ${names.length} cells. Put quotes around a term that holds the separator.`, line);
      // Of two columns with one name, the first counts.
      return cells.some(Boolean)
        ? { line, row: Object.fromEntries(names.map((name, i) => [name, cells[i] ?? '']).reverse()) }
        : undefined;
    },
    end() {
      if (!header) noHeader();
      if (open.length > 0) unclosed();
    },
  };
}

/** Whether a row counts. It does, unless its `use` cell says no. */
export function isUsed({ use = '' }: Row, fail: (problem: string) => never): boolean {
  if (/^(yes|y|true|1|)$/i.test(use)) return true;
  return /^(no|n|false|0)$/i.test(use) ? false : fail('the use cell must be yes or no.');
}

/** A line of TSV. An apostrophe keeps a spreadsheet from taking a cell for a formula, and reading removes it. */
export function formatRow(cells: readonly (string | number | undefined)[]): string {
  const safe = cells.map((cell) =>
    String(cell ?? '')
      .replace(/\s+/g, ' ')
      .replace(/^(?=['=+\-@#])/, "'"),
  );
  return `${safe.map((cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell)).join('\t')}\n`;
}
