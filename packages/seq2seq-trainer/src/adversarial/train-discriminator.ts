import { descend, type Moments, zeroMoments } from '../adam.js';
import { batchSchedule, inBatches } from '../batches.js';
import { digestRun, loadCheckpoint } from '../checkpoint.js';
import type { Example } from '../examples.js';
import { copyWeights, digestWeights, type Network, type Weights } from '../network.js';
import { randomStream } from '../random.js';
import { runSteps } from '../run-steps.js';
import { checkCounts, checkRates } from '../settings.js';
import { createSourceEmbedder } from '../source-embedder.js';
import { checkReads, type Discriminator } from './discriminator.js';
import { createJudge, type Verdict } from './judge.js';
import { preparePairs, type SamplingOptions, type SamplingResult } from './pairs.js';
import { createSampler } from './sampler.js';

/** Options of {@link trainDiscriminator}. */
export interface TrainDiscriminatorOptions extends SamplingOptions {
  /** The most steps to take. */
  readonly steps: number;
  /** Sources in a step. Each comes with a person's rewrite and a fresh sample of the generator's. Default 32. */
  readonly batchSize?: number;
  /** Default 0.001. */
  readonly learningRate?: number;
  /** Steps between evaluations. Default 50. */
  readonly evaluateEvery?: number;
  /** Stop after this many evaluations without a lower held-out loss. Default 3. */
  readonly patience?: number;
  /** Default 0. */
  readonly seed?: number;
  readonly onProgress?: (progress: { done: number; total: number; loss: number }) => void;
}

/** How the discriminator did on the held-out pairs after a step. */
export interface DiscriminatorEvaluation extends Verdict {
  readonly step: number;
}

/** The outcome of {@link trainDiscriminator}. */
export interface DiscriminatorResult extends SamplingResult<DiscriminatorEvaluation> {
  readonly discriminator: Discriminator;
}

interface State extends Moments {
  readonly weights: Weights;
  best: Weights;
  step: number;
  readonly history: DiscriminatorEvaluation[];
}

/** The place of the evaluation with the lowest loss. */
export const lowestLoss = (history: readonly Verdict[]): number =>
  history.reduce((best, { loss }, i) => (loss < history[best].loss ? i : best), 0);

/** Trains a copy of a discriminator to tell the examples' targets from a generator's samples (Abegg 2020, §4.2). */
export async function trainDiscriminator(
  generator: Network,
  discriminator: Discriminator,
  examples: Iterable<Example>,
  options: TrainDiscriminatorOptions,
): Promise<DiscriminatorResult> {
  const { steps, batchSize = 32, learningRate = 1e-3, evaluateEvery = 50, patience = 3, seed = 0 } = options;
  const { basePrecision: precision = 'float32', onProgress } = options;
  checkCounts({ steps, batchSize, evaluateEvery, patience });
  checkRates({ learningRate });
  checkReads(discriminator, generator);
  const { training, heldOut } = preparePairs(generator, examples, options);
  const batchAt = batchSchedule([training], { batchSize, bucketing: true, seed });
  const settings = [steps, batchSize, learningRate, evaluateEvery, patience, seed];
  const run = digestRun(generator, [settings, digestWeights(discriminator.weights)], precision, [
    ...training,
    ...heldOut,
  ]);
  const state = await loadCheckpoint<State>(options.checkpoint, run, {
    weights: copyWeights(discriminator.weights),
    ...zeroMoments(discriminator.weights),
    best: new Map(),
    step: 0,
    history: [],
  });
  const { weights, history } = state;
  const embedder = createSourceEmbedder(generator, options);
  const sampler = await createSampler(generator, { ...options, precision }, embedder);
  const judge = await createJudge({ ...discriminator, weights }, options);

  try {
    const random = randomStream(seed, 'held out');
    const samples = await inBatches(heldOut, batchSize, (batch) => sampler.write(batch, random));
    const evaluate = async (): Promise<void> => {
      history.push({ step: state.step, ...(await judge.evaluate(heldOut, samples)) });
      if (lowestLoss(history) === history.length - 1) state.best = copyWeights(weights);
    };
    const takeStep = async (): Promise<void> => {
      const batch = batchAt(state.step);
      const step = ++state.step;
      const written = await sampler.write(batch, randomStream(seed, 'discriminator', step));
      const { loss, gradients } = await judge.differentiate(batch, written);
      descend(weights, gradients, state, { step, learningRate, clipNorm: 0 });
      if (step % evaluateEvery === 0 || step === steps) await evaluate();
      onProgress?.({ done: step, total: steps, loss });
    };
    const isFinished = (): boolean => state.step >= steps || history.length - 1 - lowestLoss(history) >= patience;
    if (history.length === 0) await evaluate();
    await runSteps({ run, state, isFinished, takeStep }, options);
  } finally {
    await Promise.all([judge, sampler, embedder].map((part) => part.dispose()));
  }
  return {
    discriminator: { ...discriminator, weights: state.best },
    history,
    steps: state.step,
    bestStep: history[lowestLoss(history)].step,
    device: sampler.device,
  };
}
