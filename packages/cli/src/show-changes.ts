import type { Rewrite } from '@kba/rewriter';

/** What is said beside a rewrite that a person reads. */
export const REVIEW: string = 'A clinician must review a rewrite before it reaches a patient.';

/** Gives the line and column, from 1, of offsets into a text. It is fastest for offsets in rising order. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
  let passed = 0;
  return (offset) => {
    while (breaks[passed] <= offset) passed++;
    while (breaks[passed - 1] > offset) passed--;
    return { line: passed + 1, column: offset - (breaks[passed - 1] ?? 0) + 1 };
  };
}

/** A list of the edits for a person to read. With several rewrites, each is one line of the input. */
export function listChanges(rewrites: readonly Rewrite[]): string {
  const flat = (text: string): string => text.replace(/\s+/g, ' ').trim() || '(nothing)';
  const rows = rewrites.flatMap(({ input, edits }, index) => {
    const locate = locator(input);
    return edits.map(({ start, original, replacement }) => [
      String(index + locate(start).line),
      flat(original),
      flat(replacement),
    ]);
  });
  if (rows.length === 0) return 'No changes.\n';
  const width = (column: number): number =>
    rows.reduce((widest, row) => Math.min(40, Math.max(widest, row[column].length)), 0);
  const [lines, originals] = [width(0), width(1)];
  const list = rows.map(([line, from, to]) => `  line ${line.padEnd(lines)}  ${from.padEnd(originals)}  →  ${to}\n`);
  return `${rows.length} ${rows.length === 1 ? 'change' : 'changes'}:\n${list.join('')}`;
}
