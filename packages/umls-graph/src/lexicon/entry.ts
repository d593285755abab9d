import type { Style } from '../style.js';

/** What a lexicon says about a concept, besides its names. */
export interface ConceptDetails {
  /** Its semantic type in UMLS, its top branch in an ontology, or the `kind` column of a table. */
  readonly kind?: string;
  readonly definition?: string;
}

/** One way to name a concept. */
export interface LexiconEntry extends ConceptDetails {
  readonly concept: string;
  readonly term: string;
  /** The lexicon's own label, if it has one. */
  readonly style?: Style;
}

/** One statement about a concept. */
export interface ConceptFact extends ConceptDetails {
  readonly concept: string;
  /** The id of a semantic type, whose name is `kind`. */
  readonly type?: string;
  /** A CUI that means the same. */
  readonly cui?: string;
  /** The concept that it is a kind of. */
  readonly parent?: string;
}

/** What a stretch of a lexicon file holds. Within a concept, the preferred term of a style comes first. */
export interface LexiconPart {
  readonly entries: LexiconEntry[];
  readonly facts: ConceptFact[];
}

/** Which rows of UMLS are read. Other lexicons are read whole. */
export interface UmlsFilters {
  /** Values of `LAT`. Default `['ENG']`. An empty list is every language. */
  readonly languages?: readonly string[];
  /** Values of `SAB`, such as `MSH`. Default: all. They also choose the definitions. */
  readonly sources?: readonly string[];
  /** Also reads what UMLS suppresses and what the Consumer Health Vocabulary disparages. */
  readonly suppressed?: boolean;
}

/** Options of reading one lexicon. */
export interface ReadLexiconOptions extends UmlsFilters {
  /** Names the file in errors. */
  readonly file?: string;
}

/** Reads one format a line at a time, into the part that it is given. */
export interface LineReader {
  line(text: string, into: LexiconPart): void;
  /** Gives what it still holds, and checks the file as a whole. */
  end?(into: LexiconPart): void;
}

/** Throws an error about the line that is being read, or about another. */
export type Fail = (problem: string, line?: number | null) => never;

/** Whether an id is a UMLS concept's. */
export const isCui = (id: string): boolean => /^C\d{7}$/.test(id);
