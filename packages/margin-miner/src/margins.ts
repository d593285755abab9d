import type { NeighbourLists, Neighbours } from './neighbours.js';

/** How a cosine is set against the mean cosine of its two sentences' neighbours (Artetxe and Schwenk 2019, §3.1). */
export const MARGINS = {
  // Xu et al. 2022, eq. 3. Over neighbourhoods that are not positive the ratio would rank opposites first.
  ratio: (cosine: number, usual: number): number => (usual > 0 ? cosine / usual : Number.NEGATIVE_INFINITY),
  distance: (cosine: number, usual: number): number => cosine - usual,
  absolute: (cosine: number): number => cosine,
};

/** `ratio` is cosine ÷ the neighbours' mean, `distance` is cosine − that mean, and `absolute` is the plain cosine. */
export type Margin = keyof typeof MARGINS;

/** The margin of a source row and a target row, given their cosine. */
export type Scorer = (source: number, target: number, cosine: number) => number;

/** The mean cosine of each row's neighbours. It is NaN for a row that has none. */
function meanCosines({ k, indices, cosines }: NeighbourLists): Float64Array {
  return new Float64Array(k && indices.length / k).map((_, row) => {
    let [sum, count] = [0, 0];
    for (; count < k && indices[row * k + count] >= 0; count++) sum += cosines[row * k + count];
    return sum / count;
  });
}

/** Gives the scorer for each margin over some neighbours. */
export function createScorers({ forward, backward }: Neighbours): (margin: Margin) => Scorer {
  const [sourceMeans, targetMeans] = [meanCosines(forward), meanCosines(backward)];
  return (margin) => {
    const compare = MARGINS[margin];
    return (source, target, cosine) => compare(cosine, (sourceMeans[source] + targetMeans[target]) / 2);
  };
}
