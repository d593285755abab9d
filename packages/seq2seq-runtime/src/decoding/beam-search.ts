import { nextCandidates } from './candidates.js';
import { type Candidate, type Decoder, emptyPath, extend, type Input, type Path, type Watcher } from './decoder.js';
import type { Settings } from './settings.js';

/** The search for one input. Both lists are best first. */
interface Beam {
  open: Path[];
  whole: Path[];
}

/** What outputs are ranked by. */
export const normalizedScore = ({ score, ids }: Path, { lengthPenalty }: Pick<Settings, 'lengthPenalty'>): number =>
  score / Math.max(1, ids.length) ** lengthPenalty;

function canImprove({ open, whole }: Beam, settings: Settings): boolean {
  const { beams, earlyStopping, lengthPenalty, steps } = settings;
  if (open.length === 0) return false;
  if (whole.length < beams) return true;
  if (earlyStopping === true) return false;
  const length = earlyStopping === 'never' && lengthPenalty > 0 ? steps : open[0].ids.length;
  return open[0].score / length ** lengthPenalty > normalizedScore(whole[beams - 1], settings);
}

function advance(beam: Beam, candidates: readonly Candidate[][], firstRow: number, settings: Settings): void {
  const { beams, ends, steps } = settings;
  const ranked = beam.open
    .flatMap((path, i) => candidates[firstRow + i].map((next) => ({ path, row: firstRow + i, next })))
    .sort((a, b) => b.path.score + b.next.logProbability - (a.path.score + a.next.logProbability));
  // If nothing is allowed next and nothing is whole, what there is so far is the result.
  if (ranked.length === 0 && beam.whole.length === 0) beam.whole = beam.open;
  beam.open = [];
  for (const [rank, { path, row, next }] of ranked.entries()) {
    if (beam.open.length === beams) break;
    if (!ends.includes(next.id) && path.ids.length + 1 < steps) beam.open.push(extend(path, row, next));
    else if (rank < beams) beam.whole.push(extend(path, row, next));
  }
  beam.whole = beam.whole.sort((a, b) => normalizedScore(b, settings) - normalizedScore(a, settings)).slice(0, beams);
  if (!canImprove(beam, settings)) beam.open = [];
}

/** The tokens that every path which can still win starts with. */
function agreed({ open, whole }: Beam): readonly number[] {
  const [{ ids }, ...others] = [...whole.slice(0, 1), ...open];
  const split = ids.findIndex((id, i) => others.some((other) => other.ids[i] !== id));
  return split < 0 ? ids : ids.slice(0, split);
}

/** Beam search, by the rules of Hugging Face's Transformers. An input's rows leave the batch when its search ends. */
export async function searchBeams(
  decoder: Decoder,
  inputs: readonly Input[],
  settings: Settings,
  watcher: Watcher,
): Promise<Path[][]> {
  const all = inputs.map((input, row): Beam => ({ open: [emptyPath(input, row)], whole: [] }));
  for (let active = all; active.length > 0; active = active.filter(({ open }) => open.length > 0)) {
    watcher.check();
    const paths = active.flatMap(({ open }) => open);
    const candidates = await nextCandidates(decoder, paths, settings.beams + settings.ends.length, settings);
    let row = 0;
    for (const beam of active) {
      const { length, 0: first } = beam.open;
      advance(beam, candidates, row, settings);
      row += length;
      watcher.settle?.(first.input, agreed(beam));
    }
  }
  return all.map(({ whole }) => whole.slice(0, settings.hypotheses));
}
