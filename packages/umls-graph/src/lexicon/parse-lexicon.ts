import type { LexiconEntry, LexiconPart, ReadLexiconOptions } from './entry.js';
import { branchFacts, mergeLexicons } from './merge.js';
import { createLexiconParser } from './read-lexicon.js';

/** Reads one lexicon that is in memory, in any format of `readLexicon`. */
export function parseLexicon(text: string, options: ReadLexiconOptions = {}): LexiconEntry[] {
  const part = createLexiconParser(options)(text, true) as LexiconPart;
  return mergeLexicons([{ entries: part.entries, facts: part.facts.concat(branchFacts(part)) }]);
}
