import { join } from 'node:path';
import { readPairs, readSentences } from '@kba/corpus/node';

function dataPath(name: string): string {
  if (!process.env.KBA_DATA) throw new Error('Set KBA_DATA to the folder of data sets. See docs/data.md.');
  return join(process.env.KBA_DATA, name);
}

/** The pairs of a data set such as `plaba/valid`. */
export async function pairsOf(name: string): Promise<{ expert: string; lay: readonly string[] }[]> {
  return (await readPairs(dataPath(`${name}.jsonl`))).map(({ expert: [expert], lay }) => ({ expert, lay }));
}

/** The sentences of a corpus file. */
export async function sentencesOf(name: string): Promise<string[]> {
  return (await readSentences(dataPath(name))).map(({ text }) => text);
}

/** A share, as text. */
export const percent = (part: number, whole: number): string => (whole ? `${((100 * part) / whole).toFixed(1)}%` : '–');
