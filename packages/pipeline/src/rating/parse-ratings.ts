import { CorpusError, type FileRecord, fieldOf, parseRecords, type Style } from '@kba/corpus';
import { type Item, QUESTIONS, type Question, type Rating } from '@kba/style-metrics';
import type { RatingKey } from './create.js';

/** A rating from a file, with what else the file or the key says of it. */
export interface ReadRating extends Rating, Partial<Item> {
  /** How many definitions the rater looked up in the source, and in the output. */
  readonly lookups?: readonly [number, number];
}

const COLUMNS = {
  content: ['content', 'meaning', 'adequacy'],
  understanding: ['understanding', 'understand', 'simplicity'],
  grammar: ['grammar', 'fluency', 'grammaticality'],
  system: ['system', 'model'],
  sentence: ['sentence', 'sentence_id', 'line', 'id', 'source', 'item'],
  rater: ['rater', 'annotator', 'worker', 'workerid', 'worker_id'],
} as const;

const cell = (record: FileRecord, ...names: readonly string[]): string | undefined => {
  const text = String(fieldOf(record, names) ?? '').trim();
  // The page puts an apostrophe before what a spreadsheet would take for a formula.
  return text.replace(/^'(?=[=+\-@])/, '') || undefined;
};

function answerOf(record: FileRecord, question: Question): number {
  const answer = Number(cell(record, ...COLUMNS[question])?.replace(',', '.'));
  if ([1, 2, 3, 4, 5].includes(answer)) return answer;
  if (COLUMNS[question].every((name) => !(name in record.fields))) {
    throw new CorpusError(
      { file: record.file },
      `no column is named ${COLUMNS[question].join(' or ')}. Add it, or rename one.`,
    );
  }
  throw new CorpusError(record, `${question} is not a whole number from 1 to 5. Correct it, or delete the row.`);
}

type Subject = Omit<ReadRating, Question>;

function unblind(record: FileRecord, keys: readonly RatingKey[]): Subject[] {
  const study = cell(record, 'study')?.replace(/^s-/, '');
  const key = keys.find((one) => one.study === study);
  if (!key)
    throw new CorpusError(
      record,
      `the ratings are blinded. Give the key that was written with the page of study ${study}.`,
    );
  const item = cell(record, 'item');
  const { line, systems, ...texts } = key.items[Number(item) - 1] ?? {};
  if (!systems)
    throw new CorpusError(record, `item is not a number from 1 to ${key.items.length}. Restore it, or delete the row.`);
  return systems.map((system) => ({
    ...texts,
    system,
    to: key.to,
    sentence: `${line} ${texts.source}`,
    item: `${study} ${item}`,
  }));
}

function subjectOf(record: FileRecord, otherwise: Style): Subject {
  const system = cell(record, ...COLUMNS.system);
  if (!system) throw new CorpusError(record, 'the row names no system. Give it a column named system.');
  const direction = cell(record, 'to', 'direction')?.toLowerCase() ?? otherwise;
  const to = /^(?:lay|layman|e2l)$/.test(direction) ? 'lay' : /^(?:expert|l2e)$/.test(direction) ? 'expert' : undefined;
  if (!to) throw new CorpusError(record, 'the direction is not lay, expert, E2L or L2E. Correct it.');
  const [source, reference] = [cell(record, 'source'), cell(record, 'reference')];
  const texts =
    source && 'output' in record.fields
      ? { source, output: cell(record, 'output') ?? '', references: reference ? [reference] : [] }
      : {};
  return { system, to, sentence: cell(record, ...COLUMNS.sentence) ?? `${record.file} ${record.line}`, ...texts };
}

/** Reads the raters' page's CSV, which needs its key, or any table with a system and three answers in each row. */
export function parseRatings(
  text: string,
  { file, keys = [], to = 'lay' }: { file: string; keys?: readonly RatingKey[]; to?: Style },
): ReadRating[] {
  // Whatever the file is called, it can only be a table.
  const read = (name: string): FileRecord[] | undefined => parseRecords(text, COLUMNS.content, name);
  const records = read(file) ?? (read(`${file}.csv`) as FileRecord[]).map((record) => ({ ...record, file }));
  return records.flatMap((record) => {
    if (QUESTIONS.every((question) => !cell(record, ...COLUMNS[question]))) return [];
    const [content, understanding, grammar] = QUESTIONS.map((question) => answerOf(record, question));
    const [before, after] = ['source_lookups', 'output_lookups'].map((name) => Number(cell(record, name)));
    const lookups = Number.isNaN(before + after) ? undefined : ([before, after] as const);
    const isBlinded = 'study' in record.fields && !cell(record, ...COLUMNS.system);
    const subjects = isBlinded ? unblind(record, keys) : [subjectOf(record, to)];
    return subjects.map((subject) => ({
      ...subject,
      content,
      understanding,
      grammar,
      rater: cell(record, ...COLUMNS.rater),
      lookups,
    }));
  });
}
