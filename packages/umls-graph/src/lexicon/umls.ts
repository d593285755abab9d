// The Rich Release Format: fields that each end in a pipe, with no header and no quoting.
import type { Fail, LexiconEntry, LineReader, UmlsFilters } from './entry.js';

/** The number of fields in a row of each file. */
export const RRF_FIELDS = { MRCONSO: 18, MRSTY: 6, MRDEF: 8 } as const;

/** Gives a function that takes a row, and then gives its fields. Most fields are never needed, so none is cut ahead. */
function rowReader(name: keyof typeof RRF_FIELDS, fail: Fail): (row: string) => (field: number) => string {
  const starts = new Int32Array(RRF_FIELDS[name] + 1);
  let current = '';
  const fieldOf = (field: number): string => current.slice(starts[field], starts[field + 1] - 1);
  return (row) => {
    current = row;
    for (let field = 1; field < starts.length; field++) {
      starts[field] = row.indexOf('|', starts[field - 1]) + 1;
      if (starts[field] === 0)
        fail(
          `the row has ${field - 1} fields, but ${name} has ${RRF_FIELDS[name]}. If the file was cut short, extract it again.`,
        );
    }
    if (row.includes('|', starts[starts.length - 1]))
      fail(`the row has more than the ${RRF_FIELDS[name]} fields of ${name}. Extract the file again.`);
    return fieldOf;
  };
}

/** A test for one column, which remembers what it saw so that it can name the choices after a slip. */
function columnFilter(
  what: string,
  values: readonly string[] = [],
): { allows(value: string): boolean; problem(): string | undefined } {
  const [wanted, seen] = [new Set(values.map((value) => value.toUpperCase())), new Set<string>()];
  return {
    allows(value) {
      if (wanted.size === 0) return true;
      if (!seen.has(value)) seen.add(detach(value));
      return wanted.has(value);
    },
    problem() {
      const absent = [...wanted].find((value) => !seen.has(value));
      return absent && `no row has the ${what} ${absent}. Choose from ${[...seen].sort().join(', ')}.`;
    },
  };
}

/** A copy of a string. An engine keeps a whole text in memory for as long as any slice of it is in use. */
export const detach = (text: string): string => ` ${text}`.slice(1);

const isSuppressed = (flag: string): boolean => flag !== 'N' && flag !== '';

/** Reads `MRCONSO.RRF`. A concept's preferred name is labelled expert, and the consumer-preferred one lay. */
export function conceptNamesReader({ languages = ['ENG'], sources, suppressed }: UmlsFilters, fail: Fail): LineReader {
  const [read, language, source] = [
    rowReader('MRCONSO', fail),
    columnFilter('language', languages),
    columnFilter('source', sources),
  ];
  // The rows of a concept stand together, and many repeat a term.
  let [concept, names, hasExpert] = ['', new Map<string, LexiconEntry>(), false];
  const close: NonNullable<LineReader['end']> = ({ entries }) => {
    for (const entry of names.values()) {
      // The filters may have left out the preferred name. Rows come in order of rank, so the first stands in for it.
      const standsIn = !hasExpert && !entry.style;
      entries.push(standsIn ? { ...entry, style: 'expert' } : entry);
      hasExpert ||= standsIn;
    }
    [names, hasExpert] = [new Map(), false];
  };
  return {
    line(row, into) {
      if (!row.trim()) return;
      const field = read(row);
      const isFromSource = !sources?.length || source.allows(field(11));
      if (!language.allows(field(1)) || !isFromSource || (!suppressed && isSuppressed(field(16)))) return;
      if (field(0) !== concept) close(into);
      concept = field(0);
      const term = field(14).trim();
      if (!term) return;
      if (field(2) === 'P' && field(4) === 'PF' && field(6) === 'Y') {
        names.set(term, { concept, term, style: 'expert' });
        hasExpert = true;
      }
      if (field(11) === 'CHV' && field(12) === 'PT') names.set(`|${term}`, { concept, term, style: 'lay' });
      else if (!names.has(term)) names.set(term, { concept, term });
    },
    end(into) {
      close(into);
      const problem = language.problem() ?? source.problem();
      if (problem) fail(problem, null);
    },
  };
}

/** Reads `MRSTY.RRF`. */
export function semanticTypesReader(fail: Fail): LineReader {
  const read = rowReader('MRSTY', fail);
  return {
    line(row, { facts }) {
      const field = row.trim() && read(row);
      if (field) facts.push({ concept: field(0), type: field(1), kind: field(3) });
    },
  };
}

// MRDEF has no language column. A translation's source is its original's name with the language after it.
const TRANSLATED = /^(?:MSH|MDR)([A-Z]{3})$|^SCT(SPA)$|^MEDLINEPLUS_(SPA)$/;

/** Reads `MRDEF.RRF`. */
export function definitionsReader({ languages = ['ENG'], sources, suppressed }: UmlsFilters, fail: Fail): LineReader {
  const [read, language, source] = [
    rowReader('MRDEF', fail),
    columnFilter('language', languages),
    columnFilter('source', sources),
  ];
  return {
    line(row, { facts }) {
      const field = row.trim() && read(row);
      if (!field || !source.allows(field(4)) || (!suppressed && isSuppressed(field(6)))) return;
      if (language.allows(TRANSLATED.exec(field(4))?.slice(1).find(Boolean) ?? 'ENG'))
        facts.push({ concept: field(0), definition: field(5) });
    },
  };
}
