import { nextCandidates } from './candidates.js';
import { type Decoder, emptyPath, extend, type Input, type Path, type Watcher } from './decoder.js';
import { draw, uniformAt } from './sampling.js';
import type { Settings } from './settings.js';

/** Follows one path for each output: the likeliest token at each step, or a sample. Rows leave the batch as they end. */
export async function followPaths(
  decoder: Decoder,
  inputs: readonly Input[],
  settings: Settings,
  watcher: Watcher,
): Promise<Path[][]> {
  const { sample, hypotheses, topK, seed, ends, steps } = settings;
  const count = sample ? topK || Number.POSITIVE_INFINITY : 1;
  const paths = inputs.flatMap((input, row) => Array.from({ length: hypotheses }, () => emptyPath(input, row)));
  let open = [...paths.keys()];
  for (let step = 0; step < steps && open.length > 0; step++) {
    watcher.check();
    const candidates = await nextCandidates(
      decoder,
      open.map((slot) => paths[slot]),
      count,
      settings,
    );
    open = open.filter((slot, row) => {
      if (candidates[row].length === 0) return false;
      const { input } = paths[slot];
      const next = sample
        ? draw(candidates[row], uniformAt(seed, input.index, slot % hypotheses, step), settings)
        : candidates[row][0];
      paths[slot] = extend(paths[slot], row, next);
      if (slot % hypotheses === 0) watcher.settle?.(input, paths[slot].ids);
      return !ends.includes(next.id);
    });
  }
  return inputs.map((_, i) => paths.slice(i * hypotheses, (i + 1) * hypotheses));
}
