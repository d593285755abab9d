import { existsSync } from 'node:fs';
import type { Moments } from './adam.js';
import { TrainerError } from './errors.js';
import type { Weights } from './network.js';
import { readVersioned, writeSafetensors } from './safetensors.js';

const FORMAT = { format: 'kba-checkpoint', version: '1' };
const PARTS = ['weights', 'first', 'second', 'best'] as const;

/** The losses at one evaluation. Each is a sum over tasks of the mean loss per token. */
export interface Evaluation {
  readonly step: number;
  /** The mean over the steps since the last evaluation, with dropout. */
  readonly training: number;
  readonly validation?: number;
  readonly validationByTask?: Readonly<Record<string, number>>;
}

/** Everything that a run needs to go on as if it had never stopped. */
export interface TrainingState extends Moments {
  readonly weights: Weights;
  /** The weights with the lowest validation loss so far. */
  best: Weights;
  step: number;
  /** The sum of the training losses since the last evaluation. */
  pendingLoss: number;
  readonly history: Evaluation[];
}

/** Saves the state atomically. `run` is a digest of the settings, data and starting weights. */
export async function saveCheckpoint(path: string, run: string, state: TrainingState): Promise<void> {
  const { step, pendingLoss, history } = state;
  const tensors = PARTS.flatMap((part) =>
    [...state[part]].map(([name, tensor]) => [`${part}/${name}`, tensor] as const),
  );
  const metadata = { ...FORMAT, run, progress: JSON.stringify({ step, pendingLoss, history }) };
  await writeSafetensors(path, { tensors: new Map(tensors), metadata });
}

/** Loads the state of this run, if it has been saved. */
export async function loadCheckpoint(path: string, run: string): Promise<TrainingState | undefined> {
  if (!existsSync(path)) return undefined;
  const { tensors, metadata } = await readVersioned(path, FORMAT);
  if (metadata.run !== run) {
    const message = `${path} belongs to a run with other data, settings or starting weights. Choose another path, or delete it.`;
    throw new TrainerError('KBA_BAD_CHECKPOINT', message);
  }
  const parts = PARTS.map((part) => {
    const own = [...tensors].filter(([name]) => name.startsWith(`${part}/`));
    return [part, new Map(own.map(([name, tensor]) => [name.slice(part.length + 1), tensor]))];
  });
  return { ...JSON.parse(metadata.progress), ...Object.fromEntries(parts) };
}
