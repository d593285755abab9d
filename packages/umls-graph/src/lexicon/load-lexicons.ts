import { TermFileError } from '../errors.js';
import { createCorpusFilter } from '../match/corpus-filter.js';
import { type ConceptFact, isCui, type LexiconEntry, type LexiconPart, type UmlsFilters } from './entry.js';
import { branchFacts, cuiLinks, mergeLexicons } from './merge.js';
import { type LexiconFormat, readLexicon, type TextSource } from './read-lexicon.js';
import { detach } from './umls.js';

/** A lexicon to load. */
export interface LexiconFile {
  readonly text: TextSource;
  /** Names it in errors. */
  readonly file?: string;
}

/** Options of {@link loadLexicons}. */
export interface LoadLexiconOptions extends UmlsFilters {
  /** Keeps the concepts with one of these semantic types, by id (`T047`) or name. It needs `MRSTY`. */
  readonly semanticTypes?: readonly string[];
  /**
   * The texts that will be matched exactly. Of `MRCONSO`, only terms that may occur in them are kept, and the labelled
   * names of concepts that have a lay label. That is what fits all of UMLS in memory. For labels alone, give `[]`.
   */
  readonly corpus?: Iterable<string>;
  readonly signal?: AbortSignal;
}

/** The most terms of UMLS that are held. All of them would end the process for lack of memory. */
const MOST_TERMS = 3e6;
/** What is kept of a UMLS file depends on the files before it. */
const ORDER: readonly LexiconFormat[] = ['MRCONSO', 'MRSTY', 'MRDEF'];

const detached = <Item extends object>(item: Item): Item =>
  Object.fromEntries(Object.entries(item).map(([key, value]) => [key, detach(value)])) as Item;

/** The concepts that have such an entry in the files so far, also by the CUIs that are linked to them. */
function conceptsWith(files: readonly LexiconPart[], holds: (entry: LexiconEntry) => boolean): Set<string> {
  const concepts = new Set<string>();
  for (const { entries } of files) for (const entry of entries) if (holds(entry)) concepts.add(entry.concept);
  for (const { concept, cui } of files.flatMap(cuiLinks)) if (concepts.has(concept)) concepts.add(cui);
  return concepts;
}

/** Gives a function that cuts a part of a file down to what is needed. */
function trimmerFor(
  format: LexiconFormat,
  files: readonly LexiconPart[],
  { corpus }: LoadLexiconOptions,
): (part: LexiconPart) => LexiconPart {
  if (!ORDER.includes(format)) return (part) => part;
  if (format !== 'MRCONSO') {
    const wanted = conceptsWith(files, () => true);
    // One definition is enough, so a concept stops being wanted when it has one.
    const isWanted = ({ concept }: ConceptFact): boolean =>
      format === 'MRDEF' ? wanted.delete(concept) : wanted.has(concept);
    return ({ facts }) => ({ entries: [], facts: facts.filter(isWanted).map(detached) });
  }
  const [mayOccur, hasLay] = [
    corpus && createCorpusFilter(corpus),
    conceptsWith(files, ({ style }) => style === 'lay'),
  ];
  return ({ entries }) => {
    for (const { concept, style } of entries) if (style === 'lay') hasLay.add(concept);
    const kept = entries.filter(
      ({ concept, term, style }) => !mayOccur || (style && hasLay.has(concept)) || mayOccur(term),
    );
    return { entries: kept.map(detached), facts: [] };
  };
}

/** Streams several lexicons, in any order and of any format of `readLexicon`, and merges them by CUI. */
export async function loadLexicons(
  lexicons: readonly LexiconFile[],
  options: LoadLexiconOptions = {},
): Promise<LexiconEntry[]> {
  const types = (options.semanticTypes ?? []).map((type) => type.toLowerCase());
  const namesOf = ({ type = '', kind = '' }: ConceptFact): string[] => [type.toLowerCase(), kind.toLowerCase()];
  const settings = { ...options, corpus: options.corpus && [...options.corpus] };
  const readers = lexicons.map(({ text, file }) => readLexicon(text, { ...options, file }));
  const [files, unseenTypes] = [lexicons.map((): LexiconPart => ({ entries: [], facts: [] })), new Set(types)];
  try {
    const firsts = await Promise.all(
      readers.map(async (reader) => (await reader.next()).value as LexiconPart & { format: LexiconFormat }),
    );
    const typeFile = firsts.findIndex(({ format }) => format === 'MRSTY');
    if (types.length > 0 && typeFile < 0)
      throw new RangeError('Semantic types are in MRSTY.RRF. Give it as one more lexicon.');
    for (const i of [...firsts.keys()].sort(
      (a, b) => ORDER.indexOf(firsts[a].format) - ORDER.indexOf(firsts[b].format),
    )) {
      const [{ format }, { entries, facts }] = [firsts[i], files[i]];
      const trim = trimmerFor(format, files, settings);
      for (let part: LexiconPart | undefined = firsts[i]; part; part = (await readers[i].next()).value) {
        options.signal?.throwIfAborted();
        if (unseenTypes.size > 0) for (const name of part.facts.flatMap(namesOf)) unseenTypes.delete(name);
        const kept = trim(part);
        for (const entry of kept.entries) entries.push(entry);
        for (const fact of kept.facts) facts.push(fact);
        if (format === 'MRCONSO' && entries.length > MOST_TERMS) {
          throw new TermFileError(
            lexicons[i].file ?? 'MRCONSO',
            undefined,
            'over 3 million of its terms would be held in memory. Choose some sources, or match a corpus exactly.',
          );
        }
      }
      if (format === 'OBO') for (const fact of branchFacts(files[i])) facts.push(fact);
    }
    if (unseenTypes.size > 0) {
      throw new TermFileError(
        lexicons[typeFile].file ?? 'MRSTY',
        undefined,
        `no concept has the semantic type "${[...unseenTypes][0]}". Give an id such as T047, or a whole name.`,
      );
    }
  } finally {
    await Promise.all(readers.map((reader) => reader.return(undefined)));
  }
  // A concept of the user's own has no semantic type, and stays.
  const allows = (found: readonly ConceptFact[], concept: string): boolean =>
    found.length === 0 ? !isCui(concept) : found.flatMap(namesOf).some((name) => types.includes(name));
  return mergeLexicons(files, types.length > 0 ? allows : undefined);
}
