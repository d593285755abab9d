import type { ConceptFact, Fail, LexiconEntry, LexiconPart, LineReader } from './entry.js';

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
  readonly facts: Omit<ConceptFact, 'concept'>[];
}

/**
 * Reads an OBO ontology: each live term's name and exact synonyms. Broad, narrow and related synonyms mean something
 * else, so they are left out. `layperson` synonyms are labelled lay, and the rest expert.
 */
export function oboReader(fail: Fail): LineReader {
  let stanza: Stanza | undefined;
  let [lines, stanzas] = [0, 0];

  function close({ entries, facts }: LexiconPart): void {
    if (!stanza) return;
    const concept = stanza.id || fail('this [Term] has no id. Add a line such as "id: X:0001".', stanza.line);
    stanzas++;
    if (stanza.obsolete) return;
    for (const name of stanza.names) if (name.term) entries.push({ concept, ...name });
    for (const fact of stanza.facts) facts.push({ concept, ...fact });
  }

  function take(tag: string, value: string, into: Stanza): void {
    const [, quoted, labels] = /^"((?:[^"\\]|\\.)*)"([^[]*)/.exec(value) ?? [];
    if (tag === 'id') into.id = plainValue(value);
    else if (tag === 'name') into.names.unshift({ term: plainValue(value), style: 'expert' });
    else if (tag === 'is_obsolete') into.obsolete = value.startsWith('true');
    else if (tag === 'is_a') into.facts.push({ parent: plainValue(value) });
    else if (tag === 'def') into.facts.push({ definition: unescapeValue(quoted ?? value) });
    else if (tag === 'xref') {
      const [, cui] = /^UMLS(?:_CUI)?:\s*(C\d{7})\b/i.exec(value) ?? [];
      if (cui) into.facts.push({ cui });
    } else if (quoted === undefined) fail('the synonym is not in double quotes. Add them.');
    else if (tag === 'exact_synonym' || /\bEXACT\b/.test(labels)) {
      into.names.push({ term: unescapeValue(quoted), style: /\blayperson\b/.test(labels) ? 'lay' : 'expert' });
    }
  }

  return {
    line(raw, into) {
      const line = raw.trim();
      lines++;
      if (line.startsWith('[')) {
        close(into);
        stanza = line.startsWith('[Term]') ? { line: lines, names: [], facts: [] } : undefined;
      }
      const [, tag, value] = /^(id|name|is_obsolete|is_a|def|xref|synonym|exact_synonym)\s*:\s*(.*)/.exec(line) ?? [];
      if (stanza && tag) take(tag, value, stanza);
    },
    end(into) {
      close(into);
      if (stanzas === 0) fail('no [Term] was found. Check that it is an OBO file.', null);
    },
  };
}
