import { encodingOf, WINDOWS_1252 } from './decode-text.js';

const BOM = '\uFEFF';

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * Encodes a text as `original` is encoded, with its byte-order mark if it has one, so that an edited file differs only
 * in its edits. If Windows-1252 lacks one of the characters, the result is UTF-8 with a mark.
 */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original);
  const hasMark = new TextDecoder(encoding, { ignoreBOM: true }).decode(original.subarray(0, 4)).startsWith(BOM);
  const marked = hasMark ? BOM + text : text;
  if (encoding !== 'utf-8') {
    const units = new DataView(new ArrayBuffer(2 * marked.length));
    for (let i = 0; i < marked.length; i++) units.setUint16(2 * i, marked.charCodeAt(i), encoding === 'utf-16le');
    return new Uint8Array(units.buffer);
  }
  if (isUtf8(original)) return new TextEncoder().encode(marked);
  const codes = Array.from(text, (c) => (WINDOWS_1252.includes(c) ? 0x80 + WINDOWS_1252.indexOf(c) : c.charCodeAt(0)));
  return codes.every((code) => code < 0x100) ? Uint8Array.from(codes) : new TextEncoder().encode(BOM + text);
}
