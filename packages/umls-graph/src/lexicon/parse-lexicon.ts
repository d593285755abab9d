import type { LexiconEntry } from './lexicon.js';
import { parseLexiconTable } from './lexicon-table.js';
import { parseObo } from './obo.js';

/** Reads a lexicon in OBO, TSV or CSV, whichever it is. `file` names it in errors. */
export function parseLexicon(text: string, file = 'The lexicon'): LexiconEntry[] {
  return /\.obo(\.gz)?$/i.test(file) || /^\[Term\]/m.test(text) ? parseObo(text, file) : parseLexiconTable(text, file);
}
