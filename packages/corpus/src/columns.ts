import { CorpusError } from './errors.js';
import { type FileRecord, normalName, type Wanted } from './records/record.js';

/** The two styles of a corpus. */
export type Style = 'expert' | 'lay';

/** The usual names of the field that holds a sentence. */
export const TEXT_FIELDS: readonly string[] = ['text', 'sentence', 'sentences', 'content'];

/** The usual names of the two sides of a pair. */
export const STYLE_FIELDS: Readonly<Record<Style, readonly string[]>> = {
  expert: ['expert', 'complex', 'source', 'original', 'src'],
  lay: ['lay', 'layman', 'simple', 'plain', 'target', 'simplified', 'simplification', 'simplifications', 'dst', 'tgt'],
};

/** What to look for: the column that the user chose, or else the usual ones. */
export function wantedFor(file: string, column: string | undefined, usual: readonly string[]): Wanted {
  if (column === undefined) return { file, names: usual };
  const name = normalName(column);
  return { file, names: [name], isChosen: true, isPaired: name === 'expert' || name === 'lay' };
}

/** The error for a record that has no text under any of these names. */
export function noText(record: FileRecord, names: readonly string[]): CorpusError {
  const others = Object.keys(record.fields).filter((name) => /^[\w .-]{1,30}$/.test(name) && !names.includes(name));
  const choice = others.length > 0 ? `, or choose the column: this has ${others.slice(0, 12).join(', ')}` : '';
  return new CorpusError(
    record,
    `there is no ${names.slice(0, 2).join(' or ')} field with text in it. Add one${choice}.`,
  );
}
