import { createHash } from 'node:crypto';
import type { Candidate } from './decoder.js';
import type { Settings } from './settings.js';

/** A number in [0, 1) that follows from its keys alone, so that no draw depends on the rest of its batch. */
export const uniformAt = (...keys: number[]): number =>
  createHash('sha256').update(keys.join()).digest().readUIntBE(0, 6) / 2 ** 48;

/** Picks one of some candidates, which are best first, from their nucleus (Holtzman et al. 2020). */
export function draw(candidates: readonly Candidate[], uniform: number, { temperature, topP }: Settings): Candidate {
  let total = 0;
  const running = candidates.map(({ logProbability }) => {
    total += Math.exp((logProbability - candidates[0].logProbability) / temperature);
    return total;
  });
  const nucleus = running.find((sum) => sum >= topP * total) as number;
  return candidates[running.findIndex((sum) => sum > uniform * nucleus)];
}
