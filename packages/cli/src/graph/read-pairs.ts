import { CorpusError, fieldOf, parsePairs, parseRecords, type Style, splitLines } from '@kba/corpus';
import { readText } from '@kba/corpus/node';

/** Reads aligned sentences, or either output of `kba mine` with the expert corpus as its source. */
export async function readAlignedTexts(file: string): Promise<Record<Style, string>[]> {
  const text = await readText(file);
  if (/^\s*-?[\d.]+(e-?\d+)?\t/.test(text)) {
    return splitLines(text).flatMap((row, i) => {
      const [, expert, lay] = row.split('\t');
      if (row.trim() && lay === undefined)
        throw new CorpusError({ file, line: i + 1 }, 'the row needs a margin, a source and a target between tabs.');
      return row.trim() ? { expert, lay } : [];
    });
  }
  const records = /^\s*\{.*"source":/.test(text) ? parseRecords(text, ['source'], file) : undefined;
  if (records)
    return records.map((record) => ({
      expert: String(fieldOf(record, ['source']) ?? ''),
      lay: String(fieldOf(record, ['target']) ?? ''),
    }));
  return parsePairs(text, { file }).flatMap(({ expert, lay }) =>
    lay.map((wording) => ({ expert: expert[0], lay: wording })),
  );
}
