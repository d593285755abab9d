import type { Sequence, Token } from './task.js';
import type { Words } from './words.js';

/** The index of a word of the original, or tokens that it does not have. */
export type Item = number | readonly Token[];

/** A corrupted sequence, whatever its form. */
export interface Layout {
  readonly items: readonly Item[];
  /** For each item, the word whose place it takes, and so whose leading space. -1 is a new place. Default: in order. */
  readonly places?: readonly number[];
}

function writeText(text: string, { starts, ends }: Words, { items, places }: Layout): string {
  let result = text.slice(0, starts[0]);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    const place = places ? places[i] : i;
    let from = typeof item === 'number' ? starts[item] : 0;
    if (i > 0 && place > 0 && item === place) from = ends[place - 1];
    else if (i > 0) result += place > 0 ? text.slice(ends[place - 1], starts[place]) : ' ';
    if (typeof item !== 'number') {
      result += item[0];
      continue;
    }
    // Words that are still in a row are copied in one piece.
    let last = item;
    for (; items[i + 1] === last + 1 && (places ? places[i + 1] : i + 1) === last + 1; i++) last++;
    result += text.slice(from, ends[last]);
  }
  return result + text.slice(ends[ends.length - 1]);
}

/** Writes a layout in the form of the original. In a text, all that is not a changed word keeps its bytes. */
export function writeLayout<S extends Sequence>(sequence: S, words: Words, layout: Layout): S {
  if (typeof sequence === 'string') return writeText(sequence, words, layout) as S;
  const tokens: Token[] = [];
  for (const item of layout.items) {
    if (typeof item !== 'number') tokens.push(...item);
    else for (let i = words.starts[item]; i < words.ends[item]; i++) tokens.push(sequence[i]);
  }
  return tokens as unknown as S;
}
