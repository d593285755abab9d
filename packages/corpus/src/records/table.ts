import { CorpusError } from '../errors.js';
import { isNamed, type LineParser, normalName, type Wanted } from './record.js';
import { cellsOf, rowParser } from './rows.js';

/** The lines that a header is looked for in. */
export const TITLE_LINES: number = 20;

/** How a table is laid out. Its rows start after `skip` lines. */
interface Layout {
  readonly delimiter: string;
  readonly names: readonly string[];
  readonly skip: number;
}

const isNumber = (cell: string): boolean => cell.trim() !== '' && !Number.isNaN(Number(cell));

/** Whether a file must be a table, and so may have a title above its header, or a single column. */
export const mustBeTable = ({ file, isChosen }: Wanted): boolean => isChosen || isNamed(file, 'csv', 'tsv');

function findHeader(lines: readonly string[], wanted: Wanted): Layout | undefined {
  const delimiters = isNamed(wanted.file, 'csv') ? [',', ';', '\t'] : ['\t', ',', ';'];
  const isTable = mustBeTable(wanted);
  const candidates = lines.slice(0, isTable ? TITLE_LINES : lines.findIndex((line) => line.trim()) + 1);
  const layouts = candidates.flatMap((header, index) =>
    delimiters.flatMap((delimiter) => {
      const names = header.split(delimiter).map(normalName);
      // Elsewhere a sentence is never a header: it has one cell, or spaces beside its commas.
      const isPlausible = isTable || (names.length > 1 && (delimiter === '\t' || /^[\w",;.-]+$/.test(header.trim())));
      if (!isPlausible || !wanted.names.some((name) => names.includes(name))) return [];
      return { delimiter, names: cellsOf(header, delimiter).map(normalName), skip: index + 1 };
    }),
  );
  return layouts[0];
}

/** A table with no header: the aligned Wikipedia pairs, what `kba mine` writes, or one whose columns are given by number. */
function findHeaderless(lines: readonly string[], { file, names, isChosen, isPaired }: Wanted): Layout | undefined {
  const first = lines.find((line) => line.trim()) ?? '';
  if (isChosen && names.every(isNumber)) {
    const delimiter =
      ['\t', ',', ';'].find((one) => cellsOf(first, one).length > 1 && (one === '\t' || !isNamed(file, 'tsv'))) ?? '\t';
    return { delimiter, names: cellsOf(first, delimiter).map((_, i) => String(i + 1)), skip: 0 };
  }
  const cells = cellsOf(first.trimEnd(), '\t');
  const score = cells.length === 3 ? [2, 0].find((i) => isNumber(cells[i])) : undefined;
  // Two single words are more likely a header with other names than a pair.
  const isPair =
    score !== undefined ||
    (cells.length === 2 && cells.some((cell) => cell.trim().includes(' ')) && !cells.some(isNumber));
  if (!isPaired || !isPair) return undefined;
  const columns = score === undefined ? ['expert', 'lay'] : ['expert', 'lay'].toSpliced(score, 0, 'score');
  return { delimiter: '\t', names: columns, skip: 0 };
}

/** The parser of a table that starts with these lines, or nothing if they are plain text. */
export function tableParser(head: readonly string[], wanted: Wanted): LineParser | undefined {
  const { file } = wanted;
  const isNumbered = wanted.isChosen && wanted.names.every(isNumber);
  const layout = (isNumbered ? undefined : findHeader(head, wanted)) ?? findHeaderless(head, wanted);
  if (!layout) {
    if (!mustBeTable(wanted) || (wanted.isLenient && !wanted.isChosen)) return undefined;
    const problem = `no header names a column ${wanted.names.join(', ')}.`;
    throw new CorpusError({ file, line: 1 }, `${problem} Add a header, or choose the column by its name or number.`);
  }
  const { delimiter, names, skip } = layout;
  const twice = wanted.names.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw new CorpusError({ file, line: skip }, `two columns are named ${twice}. Rename one.`);
  const parseRows = rowParser(delimiter, names.length, file);
  return (lines, first, isLast) => {
    const passed = Math.max(0, skip + 1 - first);
    // A spreadsheet writes the empty cell of a single column as "", and that keeps its place.
    const isEmptyCell = (line: number): boolean => names.length === 1 && lines[line - first] === '""';
    return parseRows(lines.slice(passed), first + passed, isLast)
      .filter(({ line, cells }) => cells.some((cell) => cell.trim()) || isEmptyCell(line))
      .filter(({ cells }) => skip === 0 || cells.some((cell, i) => normalName(cell) !== names[i]))
      .map(({ line, cells }) => {
        if (cells.slice(names.length).some((cell) => cell.trim())) {
          const problem = `the row has ${cells.length} cells, but the ${skip > 0 ? 'header' : 'first row'} has ${names.length}.`;
          throw new CorpusError(
            { file, line },
            `${problem} Quote a text that holds the separator, or remove the separator.`,
          );
        }
        return { file, line, fields: Object.fromEntries(names.map((name, i) => [name, cells[i]])) };
      });
  };
}
