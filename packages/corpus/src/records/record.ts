/** A row of a table, or an object of a JSON file. Field names are in lower case. */
export interface FileRecord {
  readonly file: string;
  readonly line: number;
  /** Set where `line` counts rows, since the format has no lines to speak of. */
  readonly unit?: 'row';
  readonly fields: Readonly<Record<string, unknown>>;
}

/** What a reader looks for in a file. */
export interface Wanted {
  /** The file's name, for errors. Its ending tells a table from plain text. */
  readonly file: string;
  /** A header has at least one of these. Numbers count the columns of a table with no header, from 1. */
  readonly names: readonly string[];
  /** Set if the user chose the names, so that the file must be a table, whatever it is called. */
  readonly isChosen?: boolean;
  /** Set if two texts with a tab between them, and no header above, are an expert one and a lay one. */
  readonly isPaired?: boolean;
  /** Set if a file that is named as a table, but has none of the names, is plain text and no error. */
  readonly isLenient?: boolean;
}

/** Turns the next lines of a file, which start at line `first`, into records. It may hold some back until the last. */
export type LineParser = (lines: readonly string[], first: number, isLast: boolean) => FileRecord[];

/** A field's name as it is compared. */
export const normalName = (name: string): string => name.replaceAll('"', '').trim().toLowerCase();

/** The fields of a parsed value. A bare string is a text. */
export function fieldsOf(value: unknown): FileRecord['fields'] {
  if (typeof value === 'string') return { text: value };
  const isList = Array.isArray(value);
  return Object.fromEntries(
    Object.entries(value ?? {}).map(([name, field], i) => [isList ? i + 1 : normalName(name), field]),
  );
}

/** The value of the first of these fields that a record has. */
export function fieldOf({ fields }: FileRecord, names: readonly string[]): unknown {
  for (const name of names) if (Object.hasOwn(fields, name) && fields[name] != null) return fields[name];
  return undefined;
}

/** Whether a file's name has one of some endings, gzipped or not. */
export const isNamed = (file: string, ...endings: string[]): boolean =>
  endings.some((ending) => file.toLowerCase().replace(/\.gz$/, '').endsWith(`.${ending}`));
