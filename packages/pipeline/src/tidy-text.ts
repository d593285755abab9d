/** Text that a tokenizer has spaced out, as in "cells ( see above ) , and". */
const TOKENISED = / [.,;:?](?: |$)/;
/** UTF-8 that was read as Latin-1 or Windows-1252, as in "Â·". */
const MOJIBAKE = /[ÂÃÎ][\u0080-\u00bf]|â[€‰ˆ]|\uFFFD/;

/** A sentence with the spacing that people write, whether or not it was tokenised. */
export function detokenize(text: string): string {
  const spaced = text.replace(/\s+/g, ' ').trim();
  if (!TOKENISED.test(spaced)) return spaced;
  return spaced
    .replace(/`` ?| ?''/g, '"')
    .replace(/ (?=[.,;:?!%)\]]+(?:[ "]|$)|'s\b|n't\b)|(?<=[([$]) /g, '')
    .replace(/ (?=[)\]])/g, '');
}

/** Whether a text is no sentence to learn from: a placeholder, a fragment, or one with broken characters. */
export const isJunk = (text: string): boolean => (text.match(/\p{L}{2,}/gu)?.length ?? 0) < 3 || MOJIBAKE.test(text);
