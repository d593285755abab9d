/** A heading, paragraph, list item or table cell, without the marks that make it one. It may run over wrapped lines. */
export interface Block {
  readonly kind: 'heading' | 'paragraph' | 'item' | 'cell';
  /** The block, with spaces for the `>` of quoted lines, so that an offset into it plus `start` is one into the text. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

// A ">" before a number means "more than".
const QUOTE_MARKS = /^[^\S\r\n]*(?:>[^\S\r\n]*)+(?![>\s]*\d+(?![.)] ))/gm;
const CODE = /^[^\S\r\n]*(`{3,})[^`\r\n]*[\r\n][\s\S]*?^[^\S\r\n]*\1|<!--[\s\S]*?-->/gm;
const RULE = /^[\s|:+=*_~-]*$/;
const MARKER = /^\s*(?:(#{1,6})\s+|(?:[-*•+–]|\d{1,3}[.)]|\(?[a-z]\))\s+(?:\[[ xX]\]\s+)?)/;
const LABEL = /^[*_]*\p{Lu}[\p{L} /&]{0,30}[*_]*:/u;
const CELL_BREAK = /(?<!\\)\||\t|(?<![.:]) {3,}/g;
const RUNS_ON = /(?:[,(/-]|\b(?:an?|the|and|or|of|to|in|on|for|with|by|from|no|not|is|was|are|were|has|had|her|his))$/i;
const NAME_AND_AMOUNT = /^[\p{L}/-]{4,}(?: \p{L}{2,})? \d[\d.,/-]* ?(?:m?c?g|units|ml|meq)\b/iu;
/** The shortest line that is taken to have been wrapped because it was full. */
const FULL_LINE = 50;

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Whether a line carries on from the one before. */
function isWrapped(previous: string, line: string, isIndented: boolean): boolean {
  if (LABEL.test(line) || (NAME_AND_AMOUNT.test(previous) && NAME_AND_AMOUNT.test(line))) return false;
  return isIndented || /^[\p{Ll}\d(]/u.test(line) || RUNS_ON.test(previous) || previous.length >= FULL_LINE;
}

const isHeading = (line: string): boolean =>
  line.length < FULL_LINE && (/^[^.]*:[*_]*$/.test(line) || (/^[^\p{Ll}\d.]+$/u.test(line) && !RUNS_ON.test(line)));

/** Finds the blocks of plain text or Markdown. Code blocks, comments and rules are in none. */
export function findBlocks(document: string): Block[] {
  const text = document.replace(CODE, blank).replace(QUOTE_MARKS, blank);
  const found: { kind: Block['kind']; start: number; end: number }[] = [];
  let open: { line: string; indent: number } | undefined;
  const add = (kind: Block['kind'], start: number, part: string): void => {
    const from = start + part.length - part.trimStart().length;
    if (part.trim()) found.push({ kind, start: from, end: from + part.trim().length });
  };
  for (const { 0: row, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const [previous, line, indent] = [open, row.trim(), row.search(/\S/)];
    const [marker = '', hashes] = MARKER.exec(row) ?? [];
    const breaks = marker || line.search(CELL_BREAK) < 0 ? [] : [...line.matchAll(CELL_BREAK)];
    open = undefined;
    if (RULE.test(line)) continue;
    if (breaks.length > 0) {
      const starts = [0, ...breaks.map((found) => found.index + found[0].length)];
      for (const [i, from] of starts.entries()) add('cell', index + indent + from, line.slice(from, breaks[i]?.index));
    } else if (!marker && previous && isWrapped(previous.line, line, indent > previous.indent)) {
      found[found.length - 1].end = index + indent + line.length;
      open = { line, indent: previous.indent };
    } else {
      const kind = hashes || (!marker && isHeading(line)) ? 'heading' : marker ? 'item' : 'paragraph';
      add(kind, index + marker.length, row.slice(marker.length));
      if (kind !== 'heading' && row.slice(marker.length).trim())
        open = { line: row.slice(marker.length).trim(), indent };
    }
  }
  return found.map(({ kind, start, end }) => ({ kind, text: text.slice(start, end), start, end }));
}
