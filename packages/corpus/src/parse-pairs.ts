import { CorpusError } from './errors.js';
import { type Style, sentenceOf, TEXT_FIELDS } from './parse-sentences.js';
import { type FileRecord, fieldOf, parseRecords } from './records.js';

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

/** Reads aligned sentences: JSON Lines, TSV or CSV with `expert` and `lay`, or MSD's test file. */
export function parsePairs(content: string, { file = 'The input' }: { file?: string } = {}): Pair[] {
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
  return records.map((record) => ({
    line: record.line,
    expert: wordings(record, 'expert'),
    lay: wordings(record, 'lay'),
  }));
}
