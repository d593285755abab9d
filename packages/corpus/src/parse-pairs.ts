import { STYLE_FIELDS, type Style, TEXT_FIELDS } from './columns.js';
import { CorpusError } from './errors.js';
import { flatten, sentencesOf, textsOf } from './parse-sentences.js';
import { createRecordParser } from './records/parser.js';
import { type FileRecord, fieldOf, normalName, type Wanted } from './records/record.js';
import { splitLines } from './split-lines.js';

/** One meaning in both styles. Each side has one wording or more. */
export interface Pair extends Readonly<Record<Style, readonly string[]>> {
  readonly line: number;
}

/** Options of {@link parsePairs}. */
export interface PairOptions {
  /** The file's name, for errors. */
  readonly file?: string;
  /** The two columns: their names, or their numbers from 1 in a table with no header. */
  readonly columns?: Readonly<Record<Style, string>>;
}

function pairOf(record: FileRecord, columns?: PairOptions['columns']): Pair {
  const [expert, lay] = (['expert', 'lay'] as const).map((style) => {
    const texts = textsOf(record, columns ? [normalName(columns[style])] : STYLE_FIELDS[style])
      .map(flatten)
      .filter(Boolean);
    if (texts.length === 0)
      throw new CorpusError(record, `the ${style} text is missing. Fill it in, or remove the row.`);
    return texts;
  });
  return { line: record.line, expert, lay };
}

/** MSD's test file: each expert line is followed by its lay line. */
function alternatingPairs(records: readonly FileRecord[]): Pair[] {
  const texts = records.map((record, i) => {
    const [sentence, expected] = [sentencesOf(record, TEXT_FIELDS, {})[0], i % 2 === 0 ? 'expert' : 'lay'];
    if (sentence?.style === expected && (expected === 'lay' || i + 1 < records.length)) return sentence.text;
    throw new CorpusError(
      record,
      'the lines must come in twos, an expert one (label 0) and then its lay one (label 1).',
    );
  });
  return texts.flatMap((text, i) =>
    i % 2 === 0 ? [{ line: records[i].line, expert: [text], lay: [texts[i + 1]] }] : [],
  );
}

/** Newsela's `aligned.sents.txt` has no header: an article, two versions of it, and a sentence of each. */
const NEWSELA_ROW = /^\s*[^\t\n]+\tV\d\tV\d\t/;

function newselaPairs(content: string, file: string): Pair[] {
  return splitLines(content).flatMap((row, i) => {
    if (!row.trim()) return [];
    const cells = row.trim().split('\t');
    if (cells.length === 5) return pairOf({ file, line: i + 1, fields: { expert: cells[3], lay: cells[4] } });
    const problem = `the row has ${cells.length} cells, but Newsela's have 5.`;
    throw new CorpusError({ file, line: i + 1 }, `${problem} Mend it, or remove it.`);
  });
}

/** Pairs the lines of an expert text and a lay one. */
export function alignedPairs(contents: readonly string[], files: readonly string[]): Pair[] {
  const [expert, lay] = contents.map((content) => splitLines(content.trimEnd()));
  if (expert.length !== lay.length) {
    const problem = `it has ${lay.length} lines, but ${files[0]} has ${expert.length}.`;
    throw new CorpusError({ file: files[1] }, `${problem} Give each sentence its own line in both.`);
  }
  return expert.flatMap((text, i) => {
    const file = files[text.trim() ? 1 : 0];
    return (text + lay[i]).trim() ? pairOf({ file, line: i + 1, fields: { expert: text, lay: lay[i] } }) : [];
  });
}

/** The columns that may hold the expert side of pairs. */
export function wantedPairs({ file = 'The input', columns }: PairOptions): Wanted {
  const names = columns ? [normalName(columns.expert)] : STYLE_FIELDS.expert;
  return { file, names, isChosen: columns !== undefined, isPaired: !columns };
}

/** The pairs of a file's records. */
export function pairsOf(records: readonly FileRecord[], { columns }: PairOptions): Pair[] {
  const [first] = records;
  if (first && !columns && fieldOf(first, STYLE_FIELDS.lay) === undefined && fieldOf(first, TEXT_FIELDS) !== undefined)
    return alternatingPairs(records);
  // PLABA has sentences that every writer left out.
  const isLeftOut = ({ fields: { lay } }: FileRecord): boolean => Array.isArray(lay) && lay.length === 0;
  return records.filter((record) => !(record.unit && isLeftOut(record))).map((record) => pairOf(record, columns));
}

/**
 * Reads aligned sentences: a table or JSON with `expert` and `lay`, two texts with a tab between them as in the
 * Wikipedia pairs, what `kba mine` writes, PLABA's `data.json`, MSD's test file, or Newsela's.
 */
export function parsePairs(content: string, options: PairOptions = {}): Pair[] {
  const wanted = wantedPairs(options);
  if (!options.columns && NEWSELA_ROW.test(content)) return newselaPairs(content, wanted.file);
  const parser = createRecordParser(wanted);
  const records = parser.push(content, true);
  if (!parser.isPlain) return pairsOf(records, options);
  throw new CorpusError(wanted, 'this is not a file of pairs. Use JSON Lines, TSV or CSV with expert and lay.');
}
