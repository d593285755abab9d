import { type Edges, STYLES, type StyledSentence } from '@kba/umls-graph';
import { createPlacer } from './hosts.js';
import { type KbaExample, kba } from './kba.js';

/** Options of {@link coverEdges}. */
export interface CoverOptions {
  /** The fewest examples of each edge in each direction. */
  readonly minimum: number;
  /** Default 0. */
  readonly seed?: number;
  /** Each epoch chooses other sentences. Default 0. */
  readonly epoch?: number;
  /** The examples that there are already. Default: those of `kba(graph)` on the corpus. */
  readonly examples?: Iterable<Pick<KbaExample, 'style' | 'swaps'>>;
}

/**
 * The examples that bring every edge up to a minimum, in each style that the corpus has. A rare term is put in real
 * sentences where a term of the same kind stood, so they are good for learning the swap and may be false as statements.
 * An edge gets fewer only if the corpus has fewer sentences with a term in them.
 */
export function* coverEdges(
  graph: Edges,
  corpus: readonly StyledSentence[],
  { minimum, seed = 0, epoch = 0, examples }: CoverOptions,
): Generator<KbaExample> {
  if (!Number.isInteger(minimum) || minimum < 0)
    throw new RangeError(`The minimum is ${minimum}, but it must be a whole number from 0.`);
  const [task, counts] = [kba(graph), new Map<string, number>()];
  for (const { style, swaps } of examples ?? corpus.flatMap((sentence) => task.apply(sentence) ?? [])) {
    for (const key of new Set(swaps.map(({ edge }) => `${style} ${edge[style]}`)))
      counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const place = createPlacer(graph, corpus, `${seed} ${epoch}`);
  for (const edge of graph.edges)
    for (const style of STYLES) yield* place(edge, style, minimum - (counts.get(`${style} ${edge[style]}`) ?? 0));
}
