import pluralize from 'pluralize';
import type { Edge, TermGraph } from './graph/graph.js';
import { createMatcher, type Match } from './match/matcher.js';
import { termKey } from './match/tokens.js';
import { applyReplacements, fitReplacement, isInCompound, type Replacement } from './replacement.js';
import { STYLES, type Style } from './style.js';

/** One term replaced along an edge. The offsets are into the original text. */
export interface Swap extends Replacement {
  readonly edge: Edge;
}

/** Options of a swap. */
export interface SwapOptions {
  readonly to: Style;
  /** Whether to make a swap. It is asked once for each, in order. Default: all. */
  readonly filter?: (swap: Swap) => boolean;
}

/** A graph to swap along. The terms of its dropped concepts shield the shorter terms inside them. */
export type Edges = Pick<TermGraph, 'edges'> & Partial<Pick<TermGraph, 'dropped'>>;

/** A phrase in a number, or nothing if it has no plural. Its head is the last word before any preposition. */
function inNumber(phrase: string, number: Match<unknown>['number']): string | undefined {
  if (!number) return phrase;
  const { 0: head, index } = /\p{L}+(?= (?:of|in|on|at|to|for|from|with|without|around|under|that) |$)/u.exec(
    phrase,
  ) ?? { index: 0 };
  if (!head || (number === 'plural' && /(ness|ly|ed)$/.test(head))) return undefined;
  const changed =
    head === head.toUpperCase()
      ? head + (number === 'plural' ? 's' : '')
      : pluralize(head, number === 'plural' ? 2 : 1);
  return phrase.slice(0, index) + changed + phrase.slice(index + head.length);
}

/** Whether the phrase already stands beside the term, with one of the two in brackets. */
function isGlossed(text: string, { start, end }: Match<unknown>, phrase: string): boolean {
  const [before, after] = [
    text.slice(Math.max(0, start - phrase.length - 8), start),
    text.slice(end, end + phrase.length + 8),
  ];
  return (
    (/^\s*\(/.test(after) && termKey(after).startsWith(`( ${termKey(phrase)}`)) ||
    (/\(\s*$/.test(before) && termKey(before).endsWith(`${termKey(phrase)} (`))
  );
}

/** Builds a function that replaces each term of one style with its neighbour in the graph, in the same number. */
export function createSwapper({
  edges,
  dropped = [],
}: Edges): (text: string, options: SwapOptions) => { text: string; swaps: Swap[] } {
  // Every term is matched, so that "pressure" is never swapped inside "high blood pressure".
  const match = createMatcher<{ term: string; style?: Style; edge?: Edge }>([
    ...edges.flatMap((edge) => STYLES.map((style) => ({ term: edge[style], style, edge }))),
    ...dropped.flatMap(({ expert, lay }) =>
      [...new Set([expert, lay])].flatMap((term) => (term?.includes(' ') ? { term } : [])),
    ),
  ]);
  return (text, { to, filter }) => {
    const swaps = match(text).flatMap((found): Swap[] => {
      const edge = found.entries.find(({ style }) => style && style !== to)?.edge;
      const phrase = edge && inNumber(edge[to], found.number);
      if (!phrase || isInCompound(text, found) || isGlossed(text, found, phrase)) return [];
      const swap = { ...fitReplacement(text, found, phrase), edge };
      return !filter || filter(swap) ? [swap] : [];
    });
    return { text: applyReplacements(text, swaps), swaps };
  };
}
