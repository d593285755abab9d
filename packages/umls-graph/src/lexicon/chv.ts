import { type Fail, isCui, type LineReader, type UmlsFilters } from './entry.js';

/** The columns of the Consumer Health Vocabulary's flat file. */
export const CHV_COLUMNS = 15;

const folded = (name: string): string => name.toLowerCase();

/** Reads the Consumer Health Vocabulary. Its UMLS-preferred name is labelled expert, and its own preferred one lay. */
export function chvReader({ suppressed }: UmlsFilters, fail: Fail): LineReader {
  const named = new Set<string>();
  return {
    line(row, { entries, facts }) {
      if (!row.trim()) return;
      const cells = row.split('\t').map((cell) =>
        cell
          .trim()
          .replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"'))
          .replace(/^\\N$/, ''),
      );
      const [concept, term, expert, lay, definition, , , disparaged] = cells;
      if (named.size === 0 && /^cui$/i.test(concept)) return;
      if (cells.length < CHV_COLUMNS || !isCui(concept)) {
        fail(
          `a row of the Consumer Health Vocabulary has a CUI and ${CHV_COLUMNS - 1} more cells between tabs. Fetch the file again.`,
        );
      }
      if (!named.has(concept)) {
        named.add(concept);
        if (expert) entries.push({ concept, term: expert, style: 'expert' });
        if (lay) entries.push({ concept, term: lay, style: 'lay' });
        if (definition) facts.push({ concept, definition });
      }
      const isNew = term && ![expert, lay].map(folded).includes(folded(term));
      if (isNew && (suppressed || folded(disparaged) !== 'yes')) entries.push({ concept, term });
    },
  };
}
