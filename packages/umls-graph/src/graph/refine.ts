import { distance } from 'fastest-levenshtein';
import { termKey } from '../match/tokens.js';
import { type DroppedConcept, type DropReason, type Edge, GRAPH_FORMAT, type TermGraph } from './graph.js';

/** An order of strings that is the same in every locale. */
export const alphabetical = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Why two phrasings make no edge, if they make none. */
export function faultOf({ expert, lay }: Partial<Edge>, variantDistance: number): DropReason | undefined {
  if (expert === undefined || lay === undefined) return 'one-style';
  const apart = distance(termKey(expert), termKey(lay));
  if (apart > variantDistance) return undefined;
  return apart === 0 ? 'same-term' : 'variant';
}

/** Makes a graph in which no term is in two edges. The vote goes before labels, then more votes, then the lower id. */
export function oneToOne(candidates: readonly Edge[], earlier: readonly DroppedConcept[]): TermGraph {
  const support = ({ evidence }: Edge): number => (evidence ? evidence.expert.votes + evidence.lay.votes : 0);
  const rank = ({ basis }: Edge): number => Number(basis === 'labels');
  const [edges, dropped, taken] = [[] as Edge[], [...earlier], new Set<string>()];
  for (const edge of candidates.toSorted(
    (a, b) => rank(a) - rank(b) || support(b) - support(a) || alphabetical(a.concept, b.concept),
  )) {
    const keys = [termKey(edge.expert), termKey(edge.lay)];
    if (keys.some((key) => taken.has(key))) dropped.push({ ...edge, reason: 'term-taken' });
    else {
      edges.push(edge);
      taken.add(keys[0]).add(keys[1]);
    }
  }
  return { ...GRAPH_FORMAT, edges, dropped: dropped.sort((a, b) => alphabetical(a.concept, b.concept)) };
}
