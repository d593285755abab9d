/** The lines of a text, with any kind of line ending. A last line counts whether it has an ending or not. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}
