import { createHash } from 'node:crypto';
import type { DeviceChoice, DeviceOptions } from '@kba/seq2seq-runtime';
import { bytesOf } from '@kba/seq2seq-runtime/onnx';
import { adamStep, gradientNorm, zeroMoments } from './adam.js';
import { batchSchedule, byLength } from './batches.js';
import { type Evaluation, loadCheckpoint, saveCheckpoint, type TrainingState } from './checkpoint.js';
import { TrainerError } from './errors.js';
import { type Example, type TokenExample, tokenizeExamples } from './examples.js';
import { digestWeights, mapWeights, type Network, type Weights } from './network.js';
import { createObjective, lossByTask, type Objective } from './objective.js';
import { randomStream } from './random.js';
import { learningRateAt, resolveSettings, type TrainingSettings } from './settings.js';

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
export interface TrainOptions extends TrainingSettings, DeviceOptions {
  /** Held-out examples. With them, training stops early and gives the weights that did best on them. */
  readonly validation?: Iterable<Example>;
  /** How the fixed weights under an adapter are multiplied. `int8` is faster on the CPU. Default `float32`. */
  readonly basePrecision?: 'float32' | 'int8';
  /** A file to save the state in. If it exists, training goes on from it. */
  readonly checkpoint?: string;
  /** Seconds between checkpoints. Default 60. */
  readonly checkpointSeconds?: number;
  /** Stops after the current step, with a checkpoint. */
  readonly signal?: AbortSignal;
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

const copyOf = (weights: Weights): Weights => mapWeights(weights, (data) => data.slice());
const sumOf = (losses: Map<string, number>): number => [...losses.values()].reduce((a, b) => a + b, 0);

/** The evaluation with the lowest validation loss, or the last if there is no validation. */
function bestOf(history: readonly Evaluation[]): number {
  const lowest = Math.min(...history.map(({ validation }) => validation ?? 0));
  return history.findLastIndex(({ validation }) => (validation ?? 0) === lowest);
}

function digestRun(
  network: Network,
  settings: TrainingSettings,
  basePrecision: string,
  examples: readonly TokenExample[],
): string {
  const hash = createHash('sha256').update(JSON.stringify([settings, digestWeights(network.weights)]));
  if (network.base) hash.update(digestWeights(network.base.weights)).update(basePrecision);
  for (const { task, source, target } of examples) hash.update(task).update(bytesOf(source)).update(bytesOf(target));
  return hash.digest('hex');
}

async function validate(
  objective: Objective,
  examples: TokenExample[],
  batchSize: number,
): Promise<Partial<Evaluation>> {
  if (examples.length === 0) return {};
  const losses: number[] = [];
  for (let start = 0; start < examples.length; start += batchSize) {
    losses.push(...(await objective.evaluate(examples.slice(start, start + batchSize))));
  }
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
  const { checkpoint, checkpointSeconds = 60, basePrecision = 'float32', signal, onProgress } = options;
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
  const state: TrainingState = (checkpoint && (await loadCheckpoint(checkpoint, run))) || {
    weights: copyOf(network.weights),
    ...zeroMoments(network.weights),
    best: new Map(),
    step: 0,
    pendingLoss: 0,
    history: [],
  };
  const { weights, history } = state;
  const objective = await createObjective(
    { ...network, weights },
    { ...options, dropout: settings.dropout, precision: basePrecision },
  );

  async function takeStep(): Promise<TrainingProgress> {
    const batch = batchAt(state.step);
    const step = ++state.step;
    const { losses, gradients } = await objective.differentiate(batch, randomStream(settings.seed, 'dropout', step));
    const norm = gradientNorm(gradients);
    if (!Number.isFinite(norm)) {
      throw new TrainerError('KBA_DIVERGED', `Training diverged at step ${step}. Lower learningRate, or add warmup.`);
    }
    const scale = settings.clipNorm > 0 && norm > settings.clipNorm ? settings.clipNorm / norm : 1;
    adamStep(weights, gradients, state, { step, learningRate: learningRateAt(step, settings), scale });
    const loss = sumOf(lossByTask(batch, losses));
    state.pendingLoss += loss;
    return { done: step, total: settings.steps, loss, tokens: batch.reduce((n, { target }) => n + target.length, 0) };
  }

  async function evaluate(): Promise<void> {
    const training = state.pendingLoss / (state.step - (history.at(-1)?.step ?? 0));
    history.push({ step: state.step, training, ...(await validate(objective, heldOut, settings.batchSize)) });
    state.pendingLoss = 0;
    if (bestOf(history) === history.length - 1) state.best = copyOf(weights);
  }

  const finished = (): boolean =>
    state.step >= settings.steps || history.length - 1 - bestOf(history) >= settings.patience;
  try {
    signal?.throwIfAborted();
    let savedAt = performance.now();
    while (!finished()) {
      const progress = await takeStep();
      if (state.step % settings.evaluateEvery === 0 || state.step === settings.steps) await evaluate();
      onProgress?.(progress);
      const aborted = signal?.aborted;
      if (checkpoint && (aborted || finished() || performance.now() - savedAt >= checkpointSeconds * 1000)) {
        await saveCheckpoint(checkpoint, run, state);
        savedAt = performance.now();
      }
      if (aborted) signal?.throwIfAborted();
    }
  } finally {
    await objective.dispose();
  }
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
