import type { Replacement } from '@kba/umls-graph';

/** Gives a replacement the line break that its original was wrapped at, so that the lines of the text stay as they are. */
export function keepLineBreak(text: string, edit: Replacement): Replacement {
  const [lineBreak] = /[^\S\r\n]*[\r\n]\s*/.exec(edit.original) ?? [];
  if (!lineBreak || edit.replacement.includes(lineBreak)) return edit;
  if (edit.replacement.includes(' ')) return { ...edit, replacement: edit.replacement.replace(/ (?=\S*$)/, lineBreak) };
  if (text[edit.start - 1] !== ' ') return edit;
  return { ...edit, start: edit.start - 1, original: ` ${edit.original}`, replacement: lineBreak + edit.replacement };
}
