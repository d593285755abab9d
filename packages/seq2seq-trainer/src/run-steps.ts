import { saveCheckpoint } from './checkpoint.js';

/** How a training run is saved and stopped. */
export interface ResumeOptions {
  /** A file to save the state in. If it exists, training goes on from it. */
  readonly checkpoint?: string;
  /** Seconds between checkpoints. Default 60. */
  readonly checkpointSeconds?: number;
  /** Stops after the current step, with a checkpoint. */
  readonly signal?: AbortSignal;
}

/** A training run. `run` and `state` are what a checkpoint holds. */
interface Loop {
  readonly run: string;
  readonly state: object;
  isFinished(): boolean;
  takeStep(): Promise<void>;
}

/** Takes steps until a run is finished or stopped. It saves the state then, and now and then on the way. */
export async function runSteps(
  { run, state, isFinished, takeStep }: Loop,
  { checkpoint, checkpointSeconds = 60, signal }: ResumeOptions,
): Promise<void> {
  signal?.throwIfAborted();
  let savedAt = performance.now();
  while (!isFinished()) {
    await takeStep();
    const aborted = signal?.aborted;
    if (checkpoint && (aborted || isFinished() || performance.now() - savedAt >= checkpointSeconds * 1000)) {
      await saveCheckpoint(checkpoint, run, state);
      savedAt = performance.now();
    }
    if (aborted) signal?.throwIfAborted();
  }
}
