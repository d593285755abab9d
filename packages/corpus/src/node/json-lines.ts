import { createReadStream } from 'node:fs';
import { CorpusError } from '../errors.js';
import { explainFor } from './file-error.js';
import { writeText } from './write.js';

function* linesOf(records: Iterable<unknown>): Generator<string> {
  for (const record of records) yield `${JSON.stringify(record)}\n`;
}

/** Writes records as JSON Lines, atomically. */
export function writeJsonLines(path: string, records: Iterable<unknown>): Promise<void> {
  return writeText(path, linesOf(records));
}

/** Reads the records of a UTF-8 JSON Lines file of any size, as they are. */
export async function readJsonLines<Item>(path: string): Promise<Item[]> {
  const records: Item[] = [];
  let [rest, line] = ['', 0];
  const take = (text: string): void => {
    line++;
    try {
      if (text.trim()) records.push(JSON.parse(text));
    } catch {
      throw new CorpusError({ file: path, line }, 'this is not valid JSON. Put one whole value on each line.');
    }
  };
  try {
    for await (const chunk of createReadStream(path, 'utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      for (const text of lines) take(text);
    }
  } catch (cause) {
    explainFor(path)(cause);
  }
  take(rest);
  return records;
}
