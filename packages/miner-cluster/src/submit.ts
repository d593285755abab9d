import { setTimeout } from 'node:timers/promises';
import type { JobRunner, MiningJob } from '@kba/margin-miner/node';
import { type JobsOptions, Queue } from 'bullmq';
import { addressOf, ClusterError, type ClusterOptions, connect, queueOf } from './redis.js';

/** Options of {@link connectCluster}. */
export interface ConnectOptions extends ClusterOptions {
  /** Called once when jobs wait and no worker is connected, and again if that happens again. */
  readonly onIdle?: () => void;
}

/** A queue that workers take jobs from. */
export interface Cluster {
  /** For the `run` option of `createBlockMiner`. If it is aborted, its jobs stay queued, and a later call finds them. */
  readonly run: JobRunner;
  close(): Promise<void>;
}

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: true,
  removeOnFail: { age: 24 * 3600 },
};
const BULK = 500;

/** Connects to the queue, to submit jobs. */
export async function connectCluster({ onIdle, ...options }: ConnectOptions): Promise<Cluster> {
  const name = queueOf(options);
  const connection = await connect(options, { maxRetriesPerRequest: 10, commandTimeout: 60_000 });
  // A lost connection also fails the next command, which reports it.
  const queue = new Queue<MiningJob>(name, { connection, defaultJobOptions: JOB_OPTIONS }).on('error', () => {});
  let isIdle = false;

  const run: JobRunner = async (jobs, { signal, onDone }) => {
    // A job's id is its output, so one that an earlier submitter queued is not queued twice.
    const pending = new Map(jobs.map((job) => [job.output, job]));
    for (const id of await queue.getRanges(['failed'], 0, -1)) if (pending.has(id)) await queue.remove(id);
    for (let first = 0; first < jobs.length; first += BULK) {
      const some = jobs.slice(first, first + BULK);
      await queue.addBulk(some.map((job) => ({ name: job.type, data: job, opts: { jobId: job.output } })));
    }
    // The queue's state is read, since its events are lost to a submitter that is not connected when they happen.
    while (pending.size > 0) {
      await setTimeout(100 + pending.size / 10);
      signal?.throwIfAborted();
      const unfinished = new Set(await queue.getRanges(['waiting', 'active', 'delayed', 'failed'], 0, -1));
      const failed = (await queue.getRanges(['failed'], 0, -1)).find((id) => pending.has(id));
      if (failed) {
        const reason = (await queue.getJob(failed))?.failedReason;
        throw new ClusterError(`A worker could not do a job of type ${pending.get(failed)?.type}: ${reason}`);
      }
      for (const [id, job] of pending) if (!unfinished.has(id) && pending.delete(id)) onDone(job);
      const wasIdle = isIdle;
      // Some hosted services forbid the command that counts them.
      isIdle = pending.size > 0 && (await queue.getWorkersCount().catch(() => 1)) === 0;
      if (isIdle && !wasIdle) onIdle?.();
    }
  };

  return {
    run: (jobs, work) =>
      run(jobs, work).catch((cause) => {
        if (cause instanceof ClusterError || work.signal?.aborted) throw cause;
        const what = connection.status === 'ready' ? `failed (${cause.message})` : 'went away';
        throw new ClusterError(`Redis at ${addressOf(options.redis)} ${what}. Run the same command again to go on.`, {
          cause,
        });
      }),
    async close() {
      await queue.close();
      connection.disconnect();
    },
  };
}
