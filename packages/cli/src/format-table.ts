/** Rows of text in columns. Those from `firstNumber` on are set flush right. */
export function formatTable(rows: readonly (readonly string[])[], firstNumber = 1): string {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const pad = (cell: string, i: number): string =>
    i < firstNumber ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
