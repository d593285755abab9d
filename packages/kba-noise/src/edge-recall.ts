import { createMatcher, type Edge, type Edges, otherStyle, type Style, type StyledSentence } from '@kba/umls-graph';
import { createPlacer } from './hosts.js';
import { kba } from './kba.js';

/** Options of {@link edgeRecall}. */
export interface EdgeRecallOptions {
  /** The style that `rewrite` writes. */
  readonly to: Style;
  /** The model: one output for each input. */
  readonly rewrite: (inputs: string[]) => Promise<readonly string[]> | readonly string[];
  /** Sentences to try each edge in. Default 3. */
  readonly perEdge?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** How many of a graph's edges a model has learnt. */
export interface EdgeRecall {
  /** The share of the tried edges that were swapped in more than half of their sentences, or NaN if none was tried. */
  readonly recall: number;
  /** The edges that had a sentence to be tried in. */
  readonly edges: readonly { readonly edge: Edge; readonly swapped: number; readonly tried: number }[];
}

/**
 * The share of edges that a model swaps in sentences that it was not trained on. An edge that they mention too rarely
 * is placed in them, as `coverEdges` does. A swap is one more of the wanted term in the output, and one fewer of the other.
 */
export async function edgeRecall(
  graph: Edges,
  unseen: readonly StyledSentence[],
  { to, rewrite, perEdge = 3, seed = 0 }: EdgeRecallOptions,
): Promise<EdgeRecall> {
  if (!Number.isInteger(perEdge) || perEdge < 1)
    throw new RangeError(`perEdge is ${perEdge}, but it must be a whole number from 1.`);
  const [from, task] = [otherStyle(to), kba(graph)];
  const sentences = unseen.filter(({ style }) => style === from);
  const natural = new Map(graph.edges.map((edge) => [edge, new Set<string>()]));
  for (const sentence of sentences)
    for (const { edge } of task.apply(sentence)?.swaps ?? []) natural.get(edge)?.add(sentence.text);
  const place = createPlacer(graph, sentences, `recall ${seed}`);
  const trials = [...natural].map(([edge, texts]) => ({
    edge,
    inputs: [...[...texts].slice(0, perEdge), ...place(edge, from, perEdge - texts.size).map(({ target }) => target)],
  }));
  const inputs = [...new Set(trials.flatMap((trial) => trial.inputs))];
  const outputs = await rewrite(inputs);
  if (outputs.length !== inputs.length)
    throw new RangeError(`rewrite gave ${outputs.length} outputs for ${inputs.length} inputs. Give one for each.`);
  const outputOf = new Map(inputs.map((input, i) => [input, outputs[i]]));
  const edges = trials.flatMap(({ edge, inputs: tried }) => {
    const match = createMatcher([{ term: edge[from] }, { term: edge[to] }]);
    const count = (text: string, style: Style): number =>
      match(text).filter(({ entries }) => entries[0].term === edge[style]).length;
    const isSwapped = (input: string, output = ''): boolean =>
      count(output, to) > count(input, to) && count(output, from) < count(input, from);
    return tried.length > 0
      ? { edge, swapped: tried.filter((input) => isSwapped(input, outputOf.get(input))).length, tried: tried.length }
      : [];
  });
  return { recall: edges.filter(({ swapped, tried }) => swapped > tried / 2).length / edges.length, edges };
}
