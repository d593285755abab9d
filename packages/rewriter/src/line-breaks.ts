import type { Replacement } from '@kba/umls-graph';

/** A line break, with the indent and the quotation marks that follow it. */
const LINE_BREAK = /[^\S\r\n]*(?:\r\n?|\n)(?:[^\S\r\n]|>(?! ?\d))*/g;

/**
 * Gives a replacement the line breaks that its original was wrapped at, so that the lines of the text stay as they
 * are. If it has too few spaces for them, it takes the one before it, unless that is before the offset `free`.
 */
export function keepLineBreaks<Edit extends Replacement>(text: string, edit: Edit, free = 0): Edit {
  if (!/[\r\n]/.test(edit.original)) return edit;
  const breaks = [...edit.original.matchAll(LINE_BREAK)];
  // An explanation holds its original whole, so that stays byte for byte.
  const flatten = (part: string): string => part.replace(LINE_BREAK, ' ').replace(/\s+/g, ' ');
  const [original, replacement] = [flatten(edit.original), flatten(edit.replacement)];
  if (replacement.startsWith(original))
    return { ...edit, replacement: edit.original + replacement.slice(original.length) };
  const words = replacement.split(' ');
  const gaps = words.map((_, i): string => (i > 0 ? ' ' : ''));
  let last = words.length;
  for (const { 0: lineBreak, index } of breaks.reverse()) {
    const wordsAfter = flatten(edit.original.slice(index)).trim().split(' ').length;
    last = Math.max(0, Math.min(last - 1, Math.max(1, words.length - wordsAfter)));
    gaps[last] = lineBreak + gaps[last].replace(/^ $/, '');
  }
  const takesSpace = gaps[0] !== '' && edit.start > free && text[edit.start - 1] === ' ';
  const wrapped = words.map((word, i) => gaps[i] + word).join('');
  if (!takesSpace)
    return { ...edit, replacement: gaps[0] && !edit.original.match(/^\s/) ? wrapped.slice(gaps[0].length) : wrapped };
  return { ...edit, start: edit.start - 1, original: ` ${edit.original}`, replacement: wrapped };
}
