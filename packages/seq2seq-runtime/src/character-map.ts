/**
 * SentencePiece's normaliser, from its `precompiled_charsmap`: the size of a trie in 4 bytes, the trie (a double array in
 * the layout of darts-clone, over UTF-8), and the replacements, each ended by a zero. The longest match wins.
 */
export function characterMap(blob: Uint8Array): (text: string) => string {
  if (blob.length === 0) return (text) => text;
  const bytes = Buffer.from(blob);
  const size = bytes.readUInt32LE();
  const trie = Uint32Array.from({ length: size / 4 }, (_, i) => bytes.readUInt32LE(4 + 4 * i));
  const replacements = bytes.subarray(4 + size);
  const offsetOf = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >>> 6);

  return (text) => {
    const input = Buffer.from(text);
    const pieces: Buffer[] = [];
    let copied = 0;
    for (let start = 0; start < input.length; start++) {
      let [node, end, value] = [offsetOf(trie[0]), 0, 0];
      for (let at = start; at < input.length && input[at] !== 0; at++) {
        node ^= input[at];
        const unit = trie[node];
        if ((unit & 0x800000ff) !== input[at]) break;
        node ^= offsetOf(unit);
        if (unit & 0x100) [end, value] = [at + 1, trie[node] & 0x7fffffff];
      }
      if (end === 0) continue;
      pieces.push(input.subarray(copied, start), replacements.subarray(value, replacements.indexOf(0, value)));
      [copied, start] = [end, end - 1];
    }
    return copied === 0 ? text : Buffer.concat([...pieces, input.subarray(copied)]).toString();
  };
}
