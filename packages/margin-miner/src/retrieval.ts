import type { Scorer } from './margins.js';
import type { Neighbours } from './neighbours.js';
import { forEachPaced, type WorkOptions } from './pace.js';
import { sortPaced } from './sort-paced.js';

/** The ways to choose pairs from each sentence's best candidate (Artetxe and Schwenk 2019, §3.2). */
export const RETRIEVALS = ['max', 'intersect', 'forward', 'backward'] as const;

/**
 * `forward` gives each source its best target, and `backward` each target its best source. `intersect` keeps the pairs
 * that both give. `max` takes those that either gives, from the best down, and uses each sentence once.
 */
export type Retrieval = (typeof RETRIEVALS)[number];

/** A pair of rows. */
export interface Candidate {
  readonly margin: number;
  readonly cosine: number;
  readonly source: number;
  readonly target: number;
}

/** How candidates are scored, and which may be chosen at all. */
export interface Judging extends Pick<WorkOptions, 'signal'> {
  readonly score: Scorer;
  readonly allows: (candidate: Candidate) => boolean;
}

/** Each row's allowed neighbour with the highest margin, if it has one. */
export async function bestOfEach(
  neighbours: Neighbours,
  direction: keyof Neighbours,
  { score, allows, signal }: Judging,
): Promise<(Candidate | undefined)[]> {
  const { k, indices, cosines } = neighbours[direction];
  const best = new Array<Candidate | undefined>(k && indices.length / k).fill(undefined);
  await forEachPaced(best.length, { signal }, (row) => {
    for (let i = row * k; i < (row + 1) * k && indices[i] >= 0; i++) {
      const [source, target] = direction === 'forward' ? [row, indices[i]] : [indices[i], row];
      const candidate = { margin: score(source, target, cosines[i]), cosine: cosines[i], source, target };
      if (candidate.margin > (best[row]?.margin ?? Number.NEGATIVE_INFINITY) && allows(candidate))
        best[row] = candidate;
    }
  });
  return best;
}

/** The pairs of a retrieval strategy, best first. Equal margins go by their rows. */
export async function retrieve(neighbours: Neighbours, retrieval: Retrieval, judging: Judging): Promise<Candidate[]> {
  const forward = retrieval === 'backward' ? [] : await bestOfEach(neighbours, 'forward', judging);
  const backward = retrieval === 'forward' ? [] : await bestOfEach(neighbours, 'backward', judging);
  const isMutual = (pair: Candidate): boolean =>
    forward[pair.source]?.target === pair.target && backward[pair.target]?.source === pair.source;
  const found = [
    ...forward.filter((pair): pair is Candidate => pair !== undefined && (retrieval !== 'intersect' || isMutual(pair))),
    ...backward.filter((pair): pair is Candidate => pair !== undefined && retrieval !== 'intersect' && !isMutual(pair)),
  ];
  const candidates = await sortPaced(
    found,
    (a, b) => b.margin - a.margin || a.source - b.source || a.target - b.target,
    judging,
  );
  if (retrieval !== 'max') return candidates;
  const [usedSources, usedTargets] = [new Uint8Array(forward.length), new Uint8Array(backward.length)];
  return candidates.filter(({ source, target }) => {
    if (usedSources[source] || usedTargets[target]) return false;
    usedSources[source] = usedTargets[target] = 1;
    return true;
  });
}
