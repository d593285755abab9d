import { TrainerError } from './errors.js';
import { mapWeights, type Weights } from './network.js';

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

/** Adam's running means of each weight's gradient and squared gradient. */
export interface Moments {
  readonly first: Weights;
  readonly second: Weights;
}

/** The moments before the first step. */
export function zeroMoments(weights: Weights): Moments {
  const zeros = (): Weights => mapWeights(weights, (data) => new Float32Array(data.length));
  return { first: zeros(), second: zeros() };
}

function sumOfSquares(values: Float32Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * values[i];
  return total;
}

/** The L2 norm of all gradients together. */
function gradientNorm(gradients: Weights): number {
  return Math.sqrt([...gradients.values()].reduce((total, { data }) => total + sumOfSquares(data), 0));
}

type Four<T> = [T, T, T, T];

function update([w, g, m, v]: Four<Float32Array>, scale: number, stepSize: number, epsilon: number): void {
  for (let i = 0; i < w.length; i++) {
    const gradient = g[i] * scale;
    const first = BETA1 * m[i] + (1 - BETA1) * gradient;
    const second = BETA2 * v[i] + (1 - BETA2) * gradient * gradient;
    m[i] = first;
    v[i] = second;
    w[i] -= (stepSize * first) / (Math.sqrt(second) + epsilon);
  }
}

/** One step of Adam (Kingma and Ba 2015, algorithm 1), in place. Steps count from 1. Gradients are times `scale`. */
export function adamStep(
  weights: Weights,
  gradients: Weights,
  moments: Moments,
  { step, learningRate, scale }: { step: number; learningRate: number; scale: number },
): void {
  const correction = Math.sqrt(1 - BETA2 ** step);
  const stepSize = (learningRate * correction) / (1 - BETA1 ** step);
  for (const name of weights.keys()) {
    const arrays = [weights, gradients, moments.first, moments.second].map((tensors) => tensors.get(name)?.data);
    update(arrays as Four<Float32Array>, scale, stepSize, EPSILON * correction);
  }
}

/** A step of Adam with the gradients scaled down to `clipNorm`, unless that is 0. It refuses gradients that overflowed. */
export function descend(
  weights: Weights,
  gradients: Weights,
  moments: Moments,
  { step, learningRate, clipNorm }: { step: number; learningRate: number; clipNorm: number },
): void {
  const norm = gradientNorm(gradients);
  if (!Number.isFinite(norm)) {
    throw new TrainerError('KBA_DIVERGED', `Training diverged at step ${step}. Lower learningRate, or add warmup.`);
  }
  const scale = clipNorm > 0 && norm > clipNorm ? clipNorm / norm : 1;
  adamStep(weights, gradients, moments, { step, learningRate, scale });
}
