import { createSwapper, otherStyle, type Swap, type TermGraph } from '@kba/umls-graph';

/** A sentence with its terms in the wrong style, and the sentence itself. The swaps' offsets are into `target`. */
export interface KbaExample {
  readonly input: string;
  readonly target: string;
  readonly swaps: readonly Swap[];
}

/** The task, in the shape that a mix of `@kba/ssl-noise` takes. */
export interface KbaTask {
  readonly name: string;
  /** Gives nothing for a sentence that has no term of its own style. */
  apply(sentence: { readonly text: string; readonly style?: string }): KbaExample | undefined;
}

/**
 * Knowledge-base assimilation (Xu et al. 2022). Every term of a sentence's own style is swapped for its neighbour in
 * the graph. A model that learns to restore the sentence learns the graph's edges.
 */
export function kba(graph: Pick<TermGraph, 'edges'>): KbaTask {
  const swap = createSwapper(graph);
  return {
    name: 'kba',
    apply({ text, style }) {
      if (style !== 'expert' && style !== 'lay') {
        throw new RangeError(`kba needs each sentence's style, expert or lay, but got ${style}. Pass { text, style }.`);
      }
      const { text: input, swaps } = swap(text, { to: otherStyle(style) });
      return swaps.length > 0 ? { input, target: text, swaps } : undefined;
    },
  };
}
