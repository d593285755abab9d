/** Splits on white space. */
export const splitOnSpaces = (text: string): string[] => text.match(/\S+/g) ?? [];

/** The tokens of NIST's mteval-v13a, the standard for BLEU: marks stand alone, except inside a number or a word. */
export function tokenize13a(text: string): string[] {
  const plain = text
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  return splitOnSpaces(
    ` ${plain} `
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  );
}
