import { CorpusError } from '../errors.js';
import { checkNesting } from '../limits.js';
import { type FileRecord, fieldsOf, type LineParser, type Wanted } from './record.js';

type JsonObject = Readonly<Record<string, unknown>>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Parses JSON Lines. */
export const jsonLines =
  (file: string): LineParser =>
  (lines, first) =>
    lines.flatMap((text, i) => {
      if (!text.trim()) return [];
      const at = { file, line: first + i };
      checkNesting(text, at);
      try {
        return { ...at, fields: fieldsOf(JSON.parse(text)) };
      } catch {
        throw new CorpusError(at, 'this is not valid JSON. Put one whole object on each line.');
      }
    });

/** PLABA's `data.json`: questions hold abstracts, and those their numbered sentences and each writer's adaptations. */
function plabaRows(questions: JsonObject): JsonObject[] {
  const articles = Object.values(questions).flatMap((question) => (isObject(question) ? Object.entries(question) : []));
  return articles.flatMap(([doc, article]) => {
    if (!isObject(article) || !isObject(article.abstract) || !isObject(article.adaptations)) return [];
    const adaptations = Object.values(article.adaptations).filter(isObject);
    return Object.entries(article.abstract).map(([number, expert]) => ({
      expert,
      lay: adaptations.map((sentences) => sentences[number]).filter((text) => typeof text === 'string' && text.trim()),
      doc,
    }));
  });
}

/** The rows of a document: an array, an object of columns as pandas writes it, or an object around one array. */
function rowsIn(value: unknown, { names }: Wanted): readonly unknown[] {
  if (!isObject(value)) return [value].flat();
  const fields = fieldsOf(value);
  const column = names.map((name) => fields[name]).find((field) => field !== undefined);
  if (typeof column === 'string') return [value];
  if (typeof column === 'object' && column) {
    const columns = Object.entries(fields) as [string, JsonObject | null][];
    return Object.keys(column).map((row) => Object.fromEntries(columns.map(([name, cells]) => [name, cells?.[row]])));
  }
  const [plaba, lists] = [plabaRows(value), Object.values(value).filter(Array.isArray)];
  return plaba.length > 0 ? plaba : lists.length === 1 ? lists[0] : [value];
}

/** Parses one JSON document. */
export function parseJsonDocument(text: string, wanted: Wanted): FileRecord[] {
  const { file } = wanted;
  checkNesting(text, { file, line: 1 });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? Number.NaN);
    const line = Number.isNaN(position) ? undefined : text.slice(0, position).split('\n').length;
    throw new CorpusError(
      { file, line },
      'this is not valid JSON. Look for a comment, a stray comma, or an end that is cut off.',
    );
  }
  return rowsIn(value, wanted).map((row, i) => ({
    file,
    line: i + 1,
    unit: row === value ? undefined : 'row',
    fields: fieldsOf(row),
  }));
}
