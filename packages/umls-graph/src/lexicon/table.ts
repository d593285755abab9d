import { parse } from 'csv-parse/browser/esm/sync';
import { TermFileError } from './errors.js';
import type { LexiconEntry, Style } from './lexicon.js';

const COLUMNS = {
  concept: /^(concept|concept.?id|cui|id)$/,
  term: /^(term|name|synonym|phrase)$/,
  style: /^style$/,
  expert: /^expert(.?term)?$/,
  lay: /^(lay|layman|layperson|plain)(.?term)?$/,
};
const TITLE_LINES = 20;

type Columns = Record<keyof typeof COLUMNS, number>;

function findHeader(
  lines: readonly string[],
  file: string,
): { line: number; delimiter: string; width: number; columns: Columns } {
  for (const [index, line] of lines.slice(0, TITLE_LINES).entries()) {
    for (const delimiter of ['\t', ',', ';']) {
      const names = line.split(delimiter).map((name) => name.replaceAll('"', '').trim().toLowerCase());
      const found = Object.entries(COLUMNS).map(([key, pattern]) => [
        key,
        names.findIndex((name) => pattern.test(name)),
      ]);
      const columns = Object.fromEntries(found) as Columns;
      if (Math.min(columns.concept, columns.term) >= 0 || Math.min(columns.expert, columns.lay) >= 0) {
        return { line: index + 1, delimiter, width: names.length, columns };
      }
    }
  }
  throw new TermFileError(
    file,
    1,
    'no header was found. Name the columns "concept" and "term", or "expert" and "lay".',
  );
}

/**
 * Reads a TSV or CSV lexicon. Its header names either `concept`, `term` and optionally `style`, for a term in each row,
 * or `expert`, `lay` and optionally `concept`, for a pair in each row.
 */
export function parseLexiconTable(text: string, file = 'The lexicon'): LexiconEntry[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const { line: headerLine, delimiter, width, columns } = findHeader(lines, file);

  function entriesOf(row: string, line: number): LexiconEntry[] {
    const fail = (problem: string): never => {
      throw new TermFileError(file, line, problem);
    };
    let cells: string[] = [];
    try {
      cells = row.includes('"') ? parse(row, { delimiter, relax_quotes: true })[0] : row.split(delimiter);
    } catch {
      fail('a quote is never closed. Close it on the same line.');
    }
    cells = cells.map((cell) => cell.trim());
    if (!cells.some(Boolean) || row.startsWith('#') || row === lines[headerLine - 1]) return [];
    if (cells.slice(width).some(Boolean))
      fail(`the row has more than ${width} cells. Put quotes around a term that holds the separator.`);
    const cell = (name: keyof Columns): string =>
      cells[columns[name]] || fail(`the ${name} cell is empty. Fill it in, or remove the row.`);
    if (Math.min(columns.expert, columns.lay) >= 0) {
      const concept = cells[columns.concept] || cell('expert').toLowerCase();
      return (['expert', 'lay'] as const).map((style) => ({ concept, term: cell(style), style }));
    }
    const style = cells[columns.style]?.toLowerCase().replace(/^lay(man|person)$/, 'lay');
    if (style && style !== 'expert' && style !== 'lay') fail('the style must be expert, lay or empty.');
    return [{ concept: cell('concept'), term: cell('term'), ...(style ? { style: style as Style } : {}) }];
  }

  return lines.slice(headerLine).flatMap((row, i) => entriesOf(row, headerLine + i + 1));
}
