import { createJobWorker, type JobWorkerOptions, type MiningJob, WorkFolderError } from '@kba/margin-miner/node';
import { UnrecoverableError, Worker } from 'bullmq';
import { type ClusterOptions, connect, queueOf } from './redis.js';

/** Options of {@link startWorker}. */
export interface WorkerOptions extends ClusterOptions, JobWorkerOptions {
  /** A job whose worker has been silent for this long, or at most twice it, goes to another. Default 30. */
  readonly lockSeconds?: number;
  readonly onStart?: (job: MiningJob) => void;
  readonly onFinish?: (job: MiningJob, seconds: number) => void;
  /** Hears of a job that failed, or of a lost connection. The worker goes on after both. */
  readonly onError?: (error: Error) => void;
}

/** A worker that is taking jobs. */
export interface ClusterWorker {
  /** Finishes the job in hand, and disconnects. */
  close(): Promise<void>;
}

/** Takes mining jobs from the queue, one at a time, over a folder that the submitter shares. */
export async function startWorker(options: WorkerOptions): Promise<ClusterWorker> {
  const { lockSeconds = 30, onStart, onFinish, onError } = options;
  if (!(lockSeconds >= 1)) throw new RangeError(`lockSeconds is ${lockSeconds}, but it must be at least 1.`);
  const [name, work] = [queueOf(options), createJobWorker(options)];
  const connection = await connect(options, { maxRetriesPerRequest: null });
  const worker = new Worker<MiningJob>(
    name,
    async ({ data: job }) => {
      const start = performance.now();
      onStart?.(job);
      await work(job).catch((error) => {
        onError?.(error);
        throw error instanceof WorkFolderError ? new UnrecoverableError(error.message) : error;
      });
      onFinish?.(job, (performance.now() - start) / 1000);
    },
    { connection, lockDuration: 1000 * lockSeconds, stalledInterval: 1000 * lockSeconds, maxStalledCount: 3 },
  );
  await worker.on('error', (error) => onError?.(error)).waitUntilReady();
  return {
    async close() {
      // Without Redis, the job in hand could never be reported.
      await worker.close(connection.status !== 'ready');
      connection.disconnect();
    },
  };
}
