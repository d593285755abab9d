import { descend, type Moments } from '../adam.js';
import { batchSchedule, inBatches } from '../batches.js';
import { digestRun, loadCheckpoint } from '../checkpoint.js';
import type { Example } from '../examples.js';
import { copyWeights, digestWeights, mapWeights, type Network, type Weights } from '../network.js';
import { createObjective, lossByTask } from '../objective.js';
import { randomStream } from '../random.js';
import { runSteps } from '../run-steps.js';
import { learningRateAt } from '../settings.js';
import { createSourceEmbedder } from '../source-embedder.js';
import { checkReads, type Discriminator } from './discriminator.js';
import { createJudge, type Verdict } from './judge.js';
import { type Pair, preparePairs, type SamplingOptions, type SamplingResult } from './pairs.js';
import { advantages, mean, scoreOutputs } from './rewards.js';
import { createSampler } from './sampler.js';
import { type AdversarialSettings, resolveAdversarial } from './settings.js';
import { lowestLoss } from './train-discriminator.js';

/** Options of {@link trainAdversarially}. */
export interface AdversarialOptions extends AdversarialSettings, SamplingOptions {
  /** One from `trainDiscriminator`. Without it, only `rewards` count. With neither, the steps are teacher forcing alone. */
  readonly discriminator?: Discriminator;
  /** `reward` is the mean of this step's samples. */
  readonly onProgress?: (progress: { done: number; total: number; reward?: number }) => void;
}

/** How both sides did on the held-out pairs after a step. */
export interface AdversarialEvaluation {
  readonly step: number;
  /** The mean reward of the generator's greedy outputs, and that of each of its parts before weighting. */
  readonly reward: number;
  readonly rewards: Readonly<Record<string, number>>;
  /** The loss per token of people's rewrites. */
  readonly validation: number;
  /** On people's rewrites and the generator's samples. */
  readonly discriminator?: Verdict;
}

/** The outcome of {@link trainAdversarially}. */
export interface AdversarialResult extends SamplingResult<AdversarialEvaluation> {
  /** The generator at its best evaluation, which may be the one from before any step. */
  readonly network: Network;
  /** The discriminator after the last step. */
  readonly discriminator?: Discriminator;
}

/** The three kinds of step. Each has its own moments: shared ones would drown REINFORCE's far smaller gradient. */
type Lesson = 'policy' | 'teacher' | 'discriminator';

interface State extends Record<`${Lesson}.${keyof Moments}`, Weights> {
  readonly generator: Weights;
  readonly discriminator: Weights;
  best: Weights;
  /** The place in `history` of the best generator, and its held-out outputs. */
  bestAt: number;
  bestOutputs: number[][];
  step: number;
  readonly history: AdversarialEvaluation[];
}

function firstState(generator: Weights, discriminator: Weights): State {
  const moments = Object.entries({ policy: generator, teacher: generator, discriminator }).flatMap(
    ([lesson, weights]) =>
      ['first', 'second'].map((part) => [
        `${lesson}.${part}`,
        mapWeights(weights, ({ length }) => new Float32Array(length)),
      ]),
  );
  return {
    ...Object.fromEntries(moments),
    generator: copyWeights(generator),
    discriminator: copyWeights(discriminator),
    best: new Map(),
    bestAt: 0,
    bestOutputs: [],
    step: 0,
    history: [],
  };
}

/**
 * Trains a copy of a generator as in Abegg 2020, §4.2. Each step is one of REINFORCE (Williams 1992), one of teacher
 * forcing, and one of the discriminator on fresh samples. A resumed run reaches the same weights as an unbroken one.
 */
export async function trainAdversarially(
  network: Network,
  examples: Iterable<Example>,
  options: AdversarialOptions,
): Promise<AdversarialResult> {
  const { discriminator, rewards = {}, basePrecision: precision = 'float32', onProgress } = options;
  const settings = resolveAdversarial(options, discriminator !== undefined);
  const { steps, batchSize, samples, seed, weights } = settings;
  if (discriminator) checkReads(discriminator, network);
  const { training, heldOut } = preparePairs(network, examples, options);
  const batchAt = batchSchedule([training], settings);
  const rival = discriminator?.weights ?? new Map();
  const run = digestRun(network, [settings, digestWeights(rival)], precision, [...training, ...heldOut]);
  const state = await loadCheckpoint(options.checkpoint, run, firstState(network.weights, rival));
  const { history } = state;
  const hasReward = Object.keys(weights).length > 0;

  const generator = { ...network, weights: state.generator };
  const embedder = createSourceEmbedder(generator, options);
  const objective = await createObjective(generator, { ...options, dropout: settings.dropout, precision }, embedder);
  const sampler = await createSampler(generator, { ...options, precision }, embedder);
  const judge = discriminator && (await createJudge({ ...discriminator, weights: state.discriminator }, options));

  async function rewardsOf(outputs: readonly Pair[]): Promise<{ totals: number[]; parts: Record<string, number[]> }> {
    const parts: Record<string, number[]> = {
      ...(judge && { discriminator: await judge.humanness(outputs) }),
      ...(await scoreOutputs(outputs, rewards, network.tokenizer)),
    };
    const totalAt = (i: number): number =>
      Object.entries(parts).reduce((total, [name, scores]) => total + weights[name] * scores[i], 0);
    return { totals: outputs.map((_, i) => totalAt(i)), parts };
  }

  function learn(lesson: Lesson, { gradients }: { gradients: Weights }): void {
    const { step } = state;
    const moments = { first: state[`${lesson}.first`], second: state[`${lesson}.second`] };
    if (lesson === 'discriminator') {
      const learningRate = settings.discriminatorLearningRate;
      descend(state.discriminator, gradients, moments, { step, learningRate, clipNorm: 0 });
    } else
      descend(state.generator, gradients, moments, { ...settings, step, learningRate: learningRateAt(step, settings) });
  }

  async function reinforce(batch: readonly Pair[]): Promise<number> {
    const drawn = await sampler.write(batch, randomStream(seed, 'policy', state.step), samples);
    const { totals } = await rewardsOf(drawn);
    // Likelihood weighted by the advantage has REINFORCE's gradient.
    const weighted = advantages(totals, samples).map((weight, i) => ({ ...drawn[i], weight }));
    learn('policy', await objective.differentiate(weighted));
    return mean(totals);
  }

  async function evaluate(): Promise<void> {
    const decode = (random?: () => number): Promise<Pair[]> =>
      inBatches(heldOut, batchSize * samples, (batch) => sampler.write(batch, random));
    const outputs = hasReward ? await decode() : [];
    const { totals, parts } = await rewardsOf(outputs);
    const [validation] = lossByTask(heldOut, await inBatches(heldOut, batchSize, objective.evaluate)).values();
    const evaluation = {
      step: state.step,
      reward: hasReward ? mean(totals) : 0,
      rewards: Object.fromEntries(Object.entries(parts).map(([name, scores]) => [name, mean(scores)])),
      validation,
      ...(judge && { discriminator: await judge.evaluate(heldOut, await decode(randomStream(seed, 'held out'))) }),
    };
    if (history.length === 0 || (await improves(evaluation))) {
      state.best = copyWeights(state.generator);
      state.bestAt = history.length;
      state.bestOutputs = outputs.map(({ target }) => [...target]);
    }
    history.push(evaluation);
  }

  /** The discriminator has changed since the best generator was judged, so it judges that one's outputs again. */
  async function improves({ reward, validation }: AdversarialEvaluation): Promise<boolean> {
    if (!hasReward) return validation < history[state.bestAt].validation;
    const earlier = heldOut.map((pair, i) => ({ ...pair, target: Int32Array.from(state.bestOutputs[i]) }));
    return reward > mean((await rewardsOf(earlier)).totals);
  }

  async function takeStep(): Promise<void> {
    const batch = batchAt(state.step);
    const step = ++state.step;
    const reward = hasReward ? await reinforce(batch) : undefined;
    if (settings.teacherForcing)
      learn('teacher', await objective.differentiate(batch, randomStream(seed, 'dropout', step)));
    if (judge) {
      const written = await sampler.write(batch, randomStream(seed, 'adversary', step));
      learn('discriminator', await judge.differentiate(batch, written));
    }
    if (step % settings.evaluateEvery === 0 || step === steps) await evaluate();
    onProgress?.({ done: step, total: steps, reward });
  }

  function isFinished(): boolean {
    const lastGain = Math.max(state.bestAt, lowestLoss(history.flatMap((one) => one.discriminator ?? [])));
    return state.step >= steps || history.length - 1 - lastGain >= settings.patience;
  }

  try {
    if (history.length === 0) await evaluate();
    await runSteps({ run, state, isFinished, takeStep }, options);
  } finally {
    await Promise.all([objective, sampler, judge].map((part) => part?.dispose()));
  }
  return {
    network: { ...network, weights: state.best },
    ...(discriminator && { discriminator: { ...discriminator, weights: state.discriminator } }),
    history,
    steps: state.step,
    bestStep: history[state.bestAt].step,
    device: objective.device,
  };
}
