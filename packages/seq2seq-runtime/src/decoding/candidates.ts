import { bannedAfter, forcedAfter } from './constraints.js';
import { type Candidate, type Decoder, moveOf, type Path } from './decoder.js';
import type { Settings } from './settings.js';

const IMPOSSIBLE = Number.NEGATIVE_INFINITY;

/** Turns logits into log probabilities, in place. */
export function logSoftmax(values: Float32Array): Float32Array {
  let [largest, total] = [IMPOSSIBLE, 0];
  for (let i = 0; i < values.length; i++) if (values[i] > largest) largest = values[i];
  for (let i = 0; i < values.length; i++) total += Math.exp(values[i] - largest);
  const shift = largest + Math.log(total);
  for (let i = 0; i < values.length; i++) values[i] -= shift;
  return values;
}

/** The `count` likeliest possible tokens, best first. */
function likeliest(logProbabilities: Float32Array, count: number): Candidate[] {
  const best = (pool: Candidate[]): Candidate[] =>
    pool.sort((a, b) => b.logProbability - a.logProbability).slice(0, count);
  let [pool, floor] = [[] as Candidate[], IMPOSSIBLE];
  for (let id = 0; id < logProbabilities.length; id++) {
    if (!(logProbabilities[id] > floor)) continue;
    if (pool.push({ id, logProbability: logProbabilities[id] }) < 2 * count) continue;
    pool = best(pool);
    floor = pool[count - 1].logProbability;
  }
  return best(pool);
}

/** Keskar et al. 2019, §4.1. */
function penalize(values: Float32Array, { ids }: Path, { start, repetitionPenalty }: Settings): Float32Array {
  for (const id of new Set([start, ...ids])) values[id] *= values[id] < 0 ? repetitionPenalty : 1 / repetitionPenalty;
  return values;
}

function process(logits: Float32Array, path: Path, banned: readonly number[], settings: Settings): Float32Array {
  // Transformers penalises log probabilities in beam search, and otherwise the logits.
  if (settings.beams > 1) penalize(logSoftmax(logits), path, settings);
  else logSoftmax(penalize(logits, path, settings));
  for (const id of banned) logits[id] = IMPOSSIBLE;
  settings.logitsProcessor?.(logits, { index: path.input.index, input: path.input.ids, output: path.ids });
  return settings.renormalize ? logSoftmax(logits) : logits;
}

/** Takes a step, and gives each path's `count` likeliest allowed tokens, best first. The paths are of one length. */
export async function nextCandidates(
  decoder: Decoder,
  paths: readonly Path[],
  count: number,
  settings: Settings,
): Promise<Candidate[][]> {
  const move = moveOf(paths, settings.start);
  const forced = forcedAfter(paths[0].ids.length, settings);
  if (forced !== undefined) {
    await decoder.rank(move, 1);
    return paths.map(() => [{ id: forced, logProbability: 0 }]);
  }
  const banned = paths.map((path) => bannedAfter(path, settings));
  if (settings.logitsProcessor || settings.repetitionPenalty !== 1 || !Number.isFinite(count)) {
    const logits = await decoder.logits(move);
    const width = logits.length / paths.length;
    const rowOf = (row: number): Float32Array => logits.subarray(row * width, (row + 1) * width);
    return paths.map((path, row) => likeliest(process(rowOf(row), path, banned[row], settings), count));
  }
  // Bans only remove tokens, so the best allowed ones are among a few more of the best.
  const spare = banned.reduce((most, { length }) => Math.max(most, length), 0);
  const { ids, logProbabilities } = await decoder.rank(move, count + spare, settings.renormalize ? banned : undefined);
  const width = ids.length / paths.length;
  return banned.map((forbidden, row) => {
    const found: Candidate[] = [];
    for (let i = row * width; i < (row + 1) * width && found.length < count; i++) {
      if (logProbabilities[i] > IMPOSSIBLE && !forbidden.includes(ids[i])) {
        found.push({ id: ids[i], logProbability: logProbabilities[i] });
      }
    }
    return found;
  });
}
