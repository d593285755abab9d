import { createSwapper, type Edges, otherStyle, type Style, type Swap } from '@kba/umls-graph';

/** A sentence with its terms in the wrong style, and the sentence itself, which is in `style`. */
export interface KbaExample {
  readonly style: Style;
  readonly input: string;
  readonly target: string;
  /** `start` and `end` are offsets into `target`, and `inputStart` and `inputEnd` into `input`. */
  readonly swaps: readonly (Swap & { readonly inputStart: number; readonly inputEnd: number })[];
}

/** A sentence, as a mix of `@kba/ssl-noise` passes it. */
export interface KbaSentence {
  readonly text: string;
  readonly style?: string;
  /** Offsets of what must not be swapped. */
  readonly protect?: readonly { readonly start: number; readonly end: number }[];
}

/** The task, in the shape that a mix takes. */
export interface KbaTask {
  readonly name: string;
  /** Gives nothing if no term was swapped. `random` gives numbers in [0, 1), and a probability below 1 needs it. */
  apply(sentence: KbaSentence, random?: () => number): KbaExample | undefined;
}

/** Options of {@link kba}. */
export interface KbaOptions {
  /** The chance that a term is swapped. Default 1. */
  readonly probability?: number;
}

/**
 * Knowledge-base assimilation (Xu et al. 2022). Every term of a sentence's own style is swapped for its neighbour in
 * the graph. A model that learns to restore the sentence learns the graph's edges.
 */
export function kba(graph: Edges, { probability = 1 }: KbaOptions = {}): KbaTask {
  if (!(probability >= 0 && probability <= 1))
    throw new RangeError(`The swap probability is ${probability}, but it must be from 0 to 1.`);
  const swap = createSwapper(graph);
  return {
    name: 'kba',
    apply({ text, style, protect = [] }, random) {
      if (style !== 'expert' && style !== 'lay') {
        throw new RangeError(`kba needs each sentence's style, expert or lay, but got ${style}. Pass { text, style }.`);
      }
      if (!random && probability < 1)
        throw new RangeError('A swap probability needs randomness. Pass a function that gives numbers in [0, 1).');
      const filter = ({ start, end }: Swap): boolean =>
        !protect.some((span) => span.start < end && start < span.end) && (random?.() ?? 0) < probability;
      const { text: input, swaps } = swap(text, { to: otherStyle(style), filter });
      let shift = 0;
      const placed = swaps.map((made) => {
        const inputStart = made.start + shift;
        shift += made.replacement.length - made.original.length;
        return { ...made, inputStart, inputEnd: made.end + shift };
      });
      return swaps.length > 0 ? { style, input, target: text, swaps: placed } : undefined;
    },
  };
}
