import { createNoise, type Noise } from './noise.js';

/** Leaves the sentence as it is: the self-reconstruction of the Basic condition in Xu et al. 2022. */
export function copy(): Noise {
  return createNoise('copy', {}, () => undefined);
}
