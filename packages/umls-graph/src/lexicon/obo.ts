import { TermFileError } from './errors.js';
import type { LexiconEntry } from './lexicon.js';

const ESCAPES: Readonly<Record<string, string>> = { n: ' ', t: ' ', W: ' ' };
const unescapeValue = (value: string): string => value.replace(/\\(.)/g, (_, c: string) => ESCAPES[c] ?? c).trim();

/** A plain value, without its trailing `{modifiers}` and `! comment`. */
const plainValue = (value: string): string =>
  unescapeValue(value.replace(/\s+!(\s.*)?$/, '').replace(/\s\{[^{}]*=[^{}]*\}$/, ''));

interface Stanza {
  readonly line: number;
  id?: string;
  obsolete?: boolean;
  readonly names: Omit<LexiconEntry, 'concept'>[];
}

/**
 * Reads an OBO ontology: each live term's name and exact synonyms. Broad, narrow and related synonyms mean something
 * else, so they are left out. `layperson` synonyms are labelled lay, and the rest expert.
 */
export function parseObo(text: string, file = 'The ontology'): LexiconEntry[] {
  const stanzas: Stanza[] = [];
  let stanza: Stanza | undefined;
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const line = raw.trim();
    if (line.startsWith('[')) {
      stanza = line.startsWith('[Term]') ? { line: index + 1, names: [] } : undefined;
      if (stanza) stanzas.push(stanza);
    }
    const [, tag, value] = /^(id|name|is_obsolete|synonym|exact_synonym)\s*:\s*(.*)/.exec(line) ?? [];
    if (!stanza || !tag) continue;
    if (tag === 'id') stanza.id = plainValue(value);
    else if (tag === 'name') stanza.names.push({ term: plainValue(value), style: 'expert' });
    else if (tag === 'is_obsolete') stanza.obsolete = value.startsWith('true');
    else {
      const [, term, labels] = /^"((?:[^"\\]|\\.)*)"([^[]*)/.exec(value) ?? [];
      if (term === undefined)
        throw new TermFileError(file, index + 1, 'the synonym is not in double quotes. Add them.');
      if (tag === 'synonym' && !/\bEXACT\b/.test(labels)) continue;
      stanza.names.push({ term: unescapeValue(term), style: /\blayperson\b/.test(labels) ? 'lay' : 'expert' });
    }
  }
  if (stanzas.length === 0)
    throw new TermFileError(file, undefined, 'no [Term] was found. Check that it is an OBO file.');
  return stanzas.flatMap(({ id, line, obsolete, names }) => {
    if (!id) throw new TermFileError(file, line, 'this [Term] has no id. Add a line such as "id: X:0001".');
    return obsolete ? [] : names.filter(({ term }) => term).map((name) => ({ concept: id, ...name }));
  });
}
