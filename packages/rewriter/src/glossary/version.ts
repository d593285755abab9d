import type { GlossaryEntry } from './entry.js';

/** Twelve hexadecimal digits that change with any entry. They are two 32-bit FNV-1a hashes with different primes. */
export function versionOf(entries: readonly GlossaryEntry[]): string {
  const text = entries
    .map(({ term, plain, grammar, use, context, reverse }) => [term, plain, grammar, use, context, reverse].join('\t'))
    .join('\n');
  const hashes = [0x01000193, 0x5bd1e995].map((prime) => {
    let hash = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), prime);
    return (hash >>> 8).toString(16).padStart(6, '0');
  });
  return hashes.join('');
}
