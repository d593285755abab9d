import { CorpusError } from './errors.js';
import { type Style, sentenceOf, TEXT_FIELDS } from './parse-sentences.js';
import { type FileRecord, fieldOf, parseRecords } from './records.js';
import { splitLines } from './split-lines.js';

/** One meaning in both styles. Each side has one wording or more. */
export interface Pair extends Readonly<Record<Style, readonly string[]>> {
  readonly line: number;
}

const FIELDS = { expert: ['expert', 'complex'], lay: ['lay', 'layman', 'simple', 'plain'] };

function wordings(record: FileRecord, style: Style): string[] {
  const values = [fieldOf(record, FIELDS[style])].flat();
  const texts = values.flatMap((value) => (typeof value === 'string' && value.replace(/\s/g, ' ').trim()) || []);
  if (texts.length === 0) throw new CorpusError(record, `the ${style} text is missing. Fill it in, or remove the row.`);
  return texts;
}

/** MSD's test file: each expert line is followed by its lay line. */
function alternatingPairs(records: readonly FileRecord[]): Pair[] {
  const texts = records.map((record, i) => {
    const [sentence, expected] = [sentenceOf(record), i % 2 === 0 ? 'expert' : 'lay'];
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

const pairOf = (record: FileRecord): Pair => ({
  line: record.line,
  expert: wordings(record, 'expert'),
  lay: wordings(record, 'lay'),
});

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

/** Reads aligned sentences: JSON Lines, TSV or CSV with `expert` and `lay`, MSD's test file, or Newsela's. */
export function parsePairs(content: string, { file = 'The input' }: { file?: string } = {}): Pair[] {
  if (NEWSELA_ROW.test(content)) return newselaPairs(content, file);
  const records = parseRecords(content, FIELDS.expert, file);
  if (!records)
    throw new CorpusError({ file }, 'this is not a file of pairs. Use JSON Lines, TSV or CSV with expert and lay.');
  if (
    records[0] &&
    fieldOf(records[0], FIELDS.expert) === undefined &&
    fieldOf(records[0], TEXT_FIELDS) !== undefined
  ) {
    return alternatingPairs(records);
  }
  return records.map(pairOf);
}
