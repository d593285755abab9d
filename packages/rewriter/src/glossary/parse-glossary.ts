import { type FileRecord, fieldOf, parseRecords } from '@kba/corpus';
import { TermFileError } from '@kba/umls-graph';
import { isValidContext } from './context.js';
import { type GlossaryEntry, GRAMMARS, USES } from './entry.js';

const VERSION = 1;
const TERM = ['term', 'expert', 'expert term'];
const PLAIN = ['plain', 'lay', 'lay term', 'meaning', 'definition'];

function entryOf(record: FileRecord): GlossaryEntry[] {
  const fail = (problem: string): never => {
    throw new TermFileError(record.file, record.line, problem);
  };
  const cell = (...names: string[]): string =>
    String(fieldOf(record, names) ?? '')
      .replace(/\s+/g, ' ')
      .trim();
  const choose = <Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined =>
    cell(name)
      ? (choices.find((choice) => choice === cell(name).toLowerCase()) ??
        fail(`the ${name} must be empty or one of ${choices.join(', ')}.`))
      : undefined;
  const [term, plain, context] = [cell(...TERM), cell(...PLAIN), cell('context')];
  if (term.startsWith('# ')) return [];
  const [grammar, use] = [choose('grammar', GRAMMARS), choose('use', USES)];
  const reverse = choose('reverse', ['yes', 'no', 'true', 'false']);
  if (term.split('|').some((spelling) => !spelling.trim())) fail('the term is empty. Fill it in, or remove the row.');
  if (!plain && use !== 'keep' && use !== 'ambiguous') {
    fail(`the row has no plain phrase. Put it in a column named "plain", or set "use" to keep.`);
  }
  if (!isValidContext(context))
    fail('write each part of the context as "words _", "_ words" or "~words", with ";" between parts.');
  const isReversible = reverse === 'yes' || reverse === 'true';
  return [
    {
      term,
      plain,
      ...(grammar && { grammar }),
      ...(use && { use }),
      ...(context && { context }),
      ...(isReversible && { reverse: true }),
    },
  ];
}

/** Reads a glossary from TSV, CSV or JSON Lines. `file` names it in errors, and its ending tells CSV from TSV. */
export function parseGlossary(text: string, file = 'glossary.tsv'): GlossaryEntry[] {
  const version = Number(/^"?# kba-glossary (\d+)/.exec(text)?.[1] ?? VERSION);
  if (version > VERSION) {
    throw new TermFileError(
      file,
      1,
      `the format has version ${version}, and this release reads up to ${VERSION}. Upgrade kba.`,
    );
  }
  const records = parseRecords(text, TERM, file);
  if (!records) {
    throw new TermFileError(
      file,
      1,
      'no header was found. Name the columns "term" and "plain", and the file .tsv or .csv.',
    );
  }
  return records.flatMap(entryOf);
}
