import type { Rewriter } from '@kba/rewriter';
import type { Piece } from './study.js';

/** Cuts a sentence at the terms that a glossary knows. A term with several meanings gets them all. */
export async function withDefinitions(text: string, glossary: Rewriter): Promise<Piece[]> {
  const { edits, warnings } = await glossary.rewrite(text, { terms: 'explain' });
  const found = [
    ...edits.map(({ start, end, definition }) => ({ start, end, definition })),
    ...warnings.map(({ start, end, meanings }) => ({
      start,
      end,
      definition: meanings && `One of: ${meanings.join('; ')}`,
    })),
  ];
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end, definition } of found.sort((a, b) => a.start - b.start)) {
    if (!definition || start < at || start === end) continue;
    pieces.push({ text: text.slice(at, start) }, { text: text.slice(start, end), definition });
    at = end;
  }
  return [...pieces, { text: text.slice(at) }].filter((piece) => piece.text);
}
