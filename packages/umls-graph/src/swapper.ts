import type { Edge, TermGraph } from './graph.js';
import type { Style } from './lexicon.js';
import { createMatcher } from './matcher.js';
import { applyReplacements, fitReplacement, isInCompound, type Replacement } from './replacement.js';

/** One term replaced along an edge. The offsets are into the original text. */
export interface Swap extends Replacement {
  readonly edge: Edge;
}

/** Builds a function that replaces each term of one style with its neighbour in the graph. */
export function createSwapper(
  graph: Pick<TermGraph, 'edges'>,
): (text: string, options: { to: Style }) => { text: string; swaps: Swap[] } {
  // Terms of both styles are matched, so that "pressure" is never swapped inside "high blood pressure".
  const match = createMatcher(
    graph.edges.flatMap((edge) => (['expert', 'lay'] as const).map((style) => ({ term: edge[style], style, edge }))),
  );
  return (text, { to }) => {
    const swaps = match(text).flatMap((found): Swap[] => {
      const edge = found.entries.find(({ style }) => style !== to)?.edge;
      return edge && !isInCompound(text, found) ? [{ ...fitReplacement(text, found, edge[to]), edge }] : [];
    });
    return { text: applyReplacements(text, swaps), swaps };
  };
}
