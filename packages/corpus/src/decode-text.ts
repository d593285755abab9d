import { CorpusError } from './errors.js';

/** Windows-1252 at 0x80–0x9F, where it differs from Latin-1. Node 20's TextDecoder mistakes one for the other. */
export const WINDOWS_1252: string = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** UTF-16 if the first bytes show it, and otherwise UTF-8. */
export function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) return 'utf-16be';
  return 'utf-8';
}

/** Whether some bytes start a Parquet file: its mark, and then the header of a page. */
export const isParquet = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 5)) === 'PAR1\x15';

/** Decodes UTF-8, UTF-16 or Windows-1252, whichever it is, and drops a byte-order mark. `file` names it in errors. */
export function decodeText(bytes: Uint8Array, file = 'The input'): string {
  if (isParquet(bytes))
    throw new CorpusError({ file }, 'this is a Parquet table, not a document. Read it as lines or rows.');
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    if ((cause as { code?: string }).code === 'ERR_STRING_TOO_LONG') {
      throw new CorpusError({ file }, 'the text is over 512 MB. Split it into several files.');
    }
    const lenient = new TextDecoder(encoding).decode(bytes);
    // Other characters that decode well show a damaged file. Read as Windows-1252, its "µg" would become "Âµg".
    if (/[^\p{ASCII}\uFFFD]/u.test(lenient) && !lenient.includes('\0')) {
      const line = lenient.slice(0, lenient.indexOf('\uFFFD')).split('\n').length;
      throw new CorpusError(
        { file, line },
        `some bytes are not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`,
      );
    }
    text = new TextDecoder('latin1').decode(bytes).replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252[c.charCodeAt(0) - 0x80]);
  }
  if (text.includes('\0') || text.startsWith('%PDF-')) {
    throw new CorpusError({ file }, 'this is not a text file. Save it as plain text.');
  }
  return text;
}
