import type { ConceptDetails } from '../lexicon/entry.js';
import type { Style } from '../style.js';

/** The name and current version of the stored graph's format. */
export const GRAPH_FORMAT = { format: 'kba-graph', version: 1 } as const;

/** For each style: how often the phrasing was chosen, out of how many chances. */
export type Evidence = Readonly<Record<Style, { readonly votes: number; readonly mentions: number }>>;

/** One concept's phrasing in each style. */
export interface Edge extends ConceptDetails {
  readonly concept: string;
  readonly expert: string;
  readonly lay: string;
  /** What chose the phrasings: the corpus's vote, the lexicon's labels, or aligned sentences. */
  readonly basis?: 'vote' | 'labels' | 'pairs';
  /**
   * The corpus's mentions with this phrasing, out of all mentions of the concept. For `pairs`, the pairs in which it
   * was replaced, out of those that have it.
   */
  readonly evidence?: Evidence;
}

/** What each reason for having no edge means. */
export const DROP_REASONS = {
  'one-style': 'have a term in one style only',
  'same-term': 'have the same term in both styles',
  variant: 'differ only as grammatical variants',
  rare: 'have too few votes',
  'term-taken': 'share a term with a better attested edge',
  rejected: 'were turned off in review',
} as const;

/** Why a concept has no edge. */
export type DropReason = keyof typeof DROP_REASONS;

/** A concept that has no edge, with the phrasings that it would have had. */
export interface DroppedConcept extends Partial<Edge> {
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
