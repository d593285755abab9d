import type { DeviceChoice } from '@kba/seq2seq-runtime';
import { descend, type Moments, zeroMoments } from './adam.js';
import { batchSchedule, byLength, inBatches } from './batches.js';
import { digestRun, loadCheckpoint } from './checkpoint.js';
import { TrainerError } from './errors.js';
import { type Example, type TokenExample, tokenizeExamples } from './examples.js';
import { copyWeights, type Network, type Weights } from './network.js';
import { createObjective, lossByTask, type Objective } from './objective.js';
import { randomStream } from './random.js';
import { type ResumeOptions, runSteps } from './run-steps.js';
import { learningRateAt, resolveSettings, type TrainingSettings } from './settings.js';
import type { EmbeddingOptions } from './source-embedder.js';

/** The losses at one evaluation. Each is a sum over tasks of the mean loss per token. */
export interface Evaluation {
  readonly step: number;
  /** The mean over the steps since the last evaluation, with dropout. */
  readonly training: number;
  readonly validation?: number;
  readonly validationByTask?: Readonly<Record<string, number>>;
}

/** Everything that a run needs to go on as if it had never stopped. */
interface TrainingState extends Moments {
  readonly weights: Weights;
  /** The weights with the lowest validation loss so far. */
  best: Weights;
  step: number;
  /** The sum of the training losses since the last evaluation. */
  pendingLoss: number;
  readonly history: Evaluation[];
}

/** Reported after each step. */
export interface TrainingProgress {
  readonly done: number;
  readonly total: number;
  /** This step's loss. */
  readonly loss: number;
  /** This step's target tokens. */
  readonly tokens: number;
}

/** Options of {@link train}. */
export interface TrainOptions extends TrainingSettings, ResumeOptions, EmbeddingOptions {
  /** Held-out examples. With them, training stops early and gives the weights that did best on them. */
  readonly validation?: Iterable<Example>;
  /** How the fixed weights under an adapter are multiplied. `int8` is faster on the CPU. Default `float32`. */
  readonly basePrecision?: 'float32' | 'int8';
  readonly onProgress?: (progress: TrainingProgress) => void;
}

/** The outcome of {@link train}. */
export interface TrainingResult {
  readonly network: Network;
  readonly history: readonly Evaluation[];
  /** The steps taken, and the step whose weights were kept. */
  readonly steps: number;
  readonly bestStep: number;
  /** Examples used for each task, and how many were left out for being longer than the model takes. */
  readonly examples: Readonly<Record<string, number>>;
  readonly tooLong: number;
  readonly device: DeviceChoice;
}

const sumOf = (losses: Map<string, number>): number => [...losses.values()].reduce((a, b) => a + b, 0);

/** The evaluation with the lowest validation loss, or the last if there is no validation. */
function bestOf(history: readonly Evaluation[]): number {
  const lowest = Math.min(...history.map(({ validation }) => validation ?? 0));
  return history.findLastIndex(({ validation }) => (validation ?? 0) === lowest);
}

async function validate(
  objective: Objective,
  examples: TokenExample[],
  batchSize: number,
): Promise<Partial<Evaluation>> {
  if (examples.length === 0) return {};
  const losses = await inBatches(examples, batchSize, objective.evaluate);
  const byTask = lossByTask(examples, losses);
  return { validation: sumOf(byTask), validationByTask: Object.fromEntries(byTask) };
}

/**
 * Trains a copy of a network with Adam. Every batch holds the examples' tasks in equal shares, and the loss is the sum
 * of the tasks' losses. On the CPU with the same threads, a resumed run reaches the same weights as an unbroken one.
 */
export async function train(
  network: Network,
  examples: Iterable<Example>,
  options: TrainOptions,
): Promise<TrainingResult> {
  const { checkpoint, basePrecision = 'float32', onProgress } = options;
  const settings = resolveSettings(options);
  const { tasks, tooLong } = tokenizeExamples(examples, network);
  if (tasks.size === 0) throw new TrainerError('KBA_NO_EXAMPLES', 'There are no examples to train on.');
  for (const [task, { length }] of tasks) {
    const message = `Every example of ${task} is over ${network.architecture.config.maxLength} tokens. Raise maxLength.`;
    if (length === 0) throw new TrainerError('KBA_NO_EXAMPLES', message);
  }
  const heldOut = [...tokenizeExamples(options.validation ?? [], network).tasks.values()].flat().sort(byLength);
  const batchAt = batchSchedule([...tasks.values()], settings);
  const run = digestRun(network, settings, basePrecision, [...tasks.values(), heldOut].flat());
  const state = await loadCheckpoint<TrainingState>(checkpoint, run, {
    weights: copyWeights(network.weights),
    ...zeroMoments(network.weights),
    best: new Map(),
    step: 0,
    pendingLoss: 0,
    history: [],
  });
  const { weights, history } = state;
  const objective = await createObjective(
    { ...network, weights },
    { ...options, dropout: settings.dropout, precision: basePrecision },
  );

  async function takeStep(): Promise<void> {
    const batch = batchAt(state.step);
    const step = ++state.step;
    const { losses, gradients } = await objective.differentiate(batch, randomStream(settings.seed, 'dropout', step));
    descend(weights, gradients, state, { ...settings, step, learningRate: learningRateAt(step, settings) });
    const loss = sumOf(lossByTask(batch, losses));
    state.pendingLoss += loss;
    if (step % settings.evaluateEvery === 0 || step === settings.steps) await evaluate();
    const tokens = batch.reduce((n, { target }) => n + target.length, 0);
    onProgress?.({ done: step, total: settings.steps, loss, tokens });
  }

  async function evaluate(): Promise<void> {
    const training = state.pendingLoss / (state.step - (history.at(-1)?.step ?? 0));
    history.push({ step: state.step, training, ...(await validate(objective, heldOut, settings.batchSize)) });
    state.pendingLoss = 0;
    if (bestOf(history) === history.length - 1) state.best = copyWeights(weights);
  }

  const isFinished = (): boolean =>
    state.step >= settings.steps || history.length - 1 - bestOf(history) >= settings.patience;
  await runSteps({ run, state, isFinished, takeStep }, options).finally(objective.dispose);
  return {
    network: { ...network, weights: state.best },
    history,
    steps: state.step,
    bestStep: history[bestOf(history)].step,
    examples: Object.fromEntries([...tasks].map(([task, { length }]) => [task, length])),
    tooLong,
    device: objective.device,
  };
}
