import { TermFileError } from './errors.js';
import type { Style } from './lexicon.js';

/** The name and current version of the stored graph's format. */
export const GRAPH_FORMAT = { format: 'kba-graph', version: 1 } as const;

/** One concept's phrasing in each style. */
export interface Edge {
  readonly concept: string;
  readonly expert: string;
  readonly lay: string;
  /** For each style: the mentions with this phrasing, out of all mentions of the concept. */
  readonly evidence?: Readonly<Record<Style, { readonly votes: number; readonly mentions: number }>>;
}

/** Why a concept that was seen has no edge. */
export type DropReason = 'one-style' | 'same-term' | 'variant' | 'term-taken';

/** A concept that has no edge, with the phrasings that won its vote. */
export interface DroppedConcept extends Partial<Record<Style, string>> {
  readonly concept: string;
  readonly reason: DropReason;
}

/** The Terminology Bijective Graph of Xu et al. 2022. It is plain data: store it with `JSON.stringify`. */
export interface TermGraph {
  readonly format: typeof GRAPH_FORMAT.format;
  readonly version: number;
  readonly edges: readonly Edge[];
  readonly dropped: readonly DroppedConcept[];
}

/** Reads a stored graph. `file` names it in errors. */
export function parseGraph(text: string, file = 'The graph'): TermGraph {
  const fail = (problem: string): never => {
    throw new TermFileError(file, undefined, problem);
  };
  let graph: Partial<TermGraph> | null = null;
  try {
    graph = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    fail('this is not valid JSON. Give the graph.json of a run.');
  }
  if (graph?.format !== GRAPH_FORMAT.format || !Array.isArray(graph.edges)) {
    return fail('this is not a term graph. Give the graph.json of a run.');
  }
  if (!(Number(graph.version) <= GRAPH_FORMAT.version)) {
    fail(`the format has version ${graph.version}, and this release reads up to ${GRAPH_FORMAT.version}. Upgrade kba.`);
  }
  const isTerm = (term: unknown): boolean => typeof term === 'string' && term.trim() !== '';
  const broken = graph.edges.findIndex((edge: Edge | null) => !isTerm(edge?.expert) || !isTerm(edge?.lay));
  if (broken >= 0) fail(`edge ${broken + 1} lacks its expert or lay term. Fill it in, or remove the edge.`);
  return { dropped: [], ...graph } as TermGraph;
}
