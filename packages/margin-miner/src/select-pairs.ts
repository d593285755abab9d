import type { NeighbourLists, Neighbours } from './neighbours.js';

/** A source and a target, by their indices from 0. */
export interface ScoredPair {
  readonly margin: number;
  readonly cosine: number;
  readonly sourceIndex: number;
  readonly targetIndex: number;
}

function meanCosines({ k, cosines }: NeighbourLists): Float64Array {
  const means = new Float64Array(cosines.length / k);
  for (const [i, cosine] of cosines.entries()) means[Math.floor(i / k)] += cosine / k;
  return means;
}

/** Each row's neighbour with the highest margin. */
function bestOfEach(
  { k, indices, cosines }: NeighbourLists,
  score: (row: number, other: number, cosine: number) => ScoredPair,
): ScoredPair[] {
  return Array.from({ length: indices.length / k }, (_, row) =>
    Array.from({ length: k }, (_, rank) => score(row, indices[row * k + rank], cosines[row * k + rank])).reduce(
      (best, pair) => (pair.margin > best.margin ? pair : best),
    ),
  );
}

/**
 * The max strategy (Artetxe and Schwenk 2019): the best candidates of both directions, from the highest margin down,
 * with each sentence used once. A pair's margin must be above the threshold.
 */
export function selectPairs({ forward, backward }: Neighbours, { threshold }: { threshold: number }): ScoredPair[] {
  if (forward.k === 0 || backward.k === 0) return [];
  const [sourceMeans, targetMeans] = [meanCosines(forward), meanCosines(backward)];
  const score = (sourceIndex: number, targetIndex: number, cosine: number): ScoredPair => {
    const usual = (sourceMeans[sourceIndex] + targetMeans[targetIndex]) / 2;
    // Xu et al. 2022, eq. 3. Over neighbourhoods that are not positive the ratio would rank opposites first.
    return { margin: usual > 0 ? cosine / usual : Number.NEGATIVE_INFINITY, cosine, sourceIndex, targetIndex };
  };
  const candidates = [
    ...bestOfEach(forward, score),
    ...bestOfEach(backward, (row, other, cosine) => score(other, row, cosine)),
  ]
    .filter(({ margin }) => margin > threshold)
    .sort((a, b) => b.margin - a.margin || a.sourceIndex - b.sourceIndex || a.targetIndex - b.targetIndex);
  const [usedSources, usedTargets] = [new Uint8Array(sourceMeans.length), new Uint8Array(targetMeans.length)];
  return candidates.filter(({ sourceIndex, targetIndex }) => {
    if (usedSources[sourceIndex] || usedTargets[targetIndex]) return false;
    usedSources[sourceIndex] = usedTargets[targetIndex] = 1;
    return true;
  });
}
