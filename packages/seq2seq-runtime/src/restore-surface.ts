import { diffArrays } from 'diff';

/** A word as the model sees it (`key`) and as it is written (`text`). */
export interface Word {
  readonly key: string;
  readonly text: string;
}

/** A word of the source, with the white space in front of it. */
export interface SourceWord extends Word {
  readonly space: string;
}

const isMark = (word: Word): boolean => !/[\p{L}\p{N}]/u.test(word.text);
const isNumber = (word: Word | undefined): boolean => /^\d+$/.test(word?.text ?? '');

/** The usual English spacing in front of `words[i]`. */
function usualSpace(words: readonly Word[], i: number): string {
  const [left, right] = [words[i - 1].text, words[i].text];
  const insideNumber = /^[.,]$/.test(left) && isNumber(words[i - 2]) && isNumber(words[i]);
  return insideNumber || /^[([{/'’‐-]$/.test(left) || /^[.,;:!?%)\]}/'’‐-]$/.test(right) ? '' : ' ';
}

/** For each output word, the index of the source word that it copies, in order, or -1. */
function align(source: readonly Word[], output: readonly Word[]): number[] {
  const origins: number[] = [];
  let next = 0;
  const keys = (words: readonly Word[]): string[] => words.map((word) => word.key);
  for (const { added, removed, count } of diffArrays(keys(source), keys(output))) {
    if (!removed) for (let i = 0; i < count; i++) origins.push(added ? -1 : next + i);
    if (!added) next += count;
  }
  return origins;
}

/**
 * Joins a model's words into text. WordPiece forgets spacing, case, accents and symbols outside its vocabulary, so
 * that "0.5 mg/kg ≥" comes back as "0 . 5 mg / kg [UNK]". Words copied from the source take all of these from it.
 */
export function restoreSurface(output: readonly Word[], source: readonly SourceWord[]): string {
  const origins = align(source, output);
  const opensWithCapital = /^\p{Lu}/u.test(source[0]?.text ?? '');
  const pieces = output.map((word, i) => {
    const origin = origins[i];
    let text = source[origin]?.text ?? word.text;
    if (i === 0)
      return opensWithCapital && text === text.toLowerCase() ? text.replace(/^[a-z]/, (c) => c.toUpperCase()) : text;
    if (origin === 0 && /^\p{Lu}\p{Ll}*$/u.test(text)) text = word.text;
    const previous = origins[i - 1];
    if (origin > 0 && (previous === origin - 1 || isMark(word))) return source[origin].space + text;
    if (previous >= 0 && isMark(output[i - 1]) && !isMark(word)) return (source[previous + 1]?.space ?? ' ') + text;
    return usualSpace(output, i) + text;
  });
  return pieces.join('');
}
