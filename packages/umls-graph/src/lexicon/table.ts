import { STYLES, type Style } from '../style.js';
import { isUsed, rowReader } from '../table-rows.js';
import type { Fail, LineReader } from './entry.js';

/**
 * Reads a TSV or CSV lexicon. Its header names either `concept`, `term` and optionally `style`, for a term in each row,
 * or `expert`, `lay` and optionally `concept`, for a pair in each row. Either may have `kind`, `definition` and `use`.
 */
export function tableReader(fail: Fail): LineReader {
  const rows = rowReader(fail);
  return {
    line(text, { entries, facts }) {
      const { row, line } = rows.line(text) ?? {};
      const refuse = (problem: string): never => fail(problem, line);
      if (!row || !isUsed(row, refuse)) return;
      const cell = (name: string): string =>
        row[name] || refuse(`the ${name} cell is empty. Fill it in, or remove the row.`);
      const isPair = STYLES.every((style) => style in row);
      const concept = isPair ? row.concept || cell('expert').toLowerCase() : cell('concept');
      if (row.kind || row.definition)
        facts.push({ concept, kind: row.kind || undefined, definition: row.definition || undefined });
      if (isPair) {
        entries.push(...STYLES.map((style) => ({ concept, term: cell(style), style })));
        return;
      }
      const style = row.style?.toLowerCase().replace(/^lay(man|person)$/, 'lay');
      if (style && style !== 'expert' && style !== 'lay') refuse('the style must be expert, lay or empty.');
      entries.push({ concept, term: cell('term'), ...(style ? { style: style as Style } : {}) });
    },
    end: () => rows.end(),
  };
}
