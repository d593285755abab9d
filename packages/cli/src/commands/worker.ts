import { once } from 'node:events';
import { statSync } from 'node:fs';
import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { loadCluster } from '../mine/load-cluster.js';
import { deviceIdOption, deviceOption, parseCount, threadsOption } from '../options.js';
import { createProgressDisplay, formatDuration } from '../progress.js';

interface WorkerFlags extends DeviceOptions {
  readonly redis: string;
  readonly workDir: string;
  readonly queue?: string;
  readonly lockSeconds?: number;
}

async function work(flags: WorkerFlags): Promise<void> {
  if (!statSync(flags.workDir, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${flags.workDir}: there is no such folder. Name the one that kba mine was given.`);
  // So that a hub id is never taken for a folder somewhere else.
  process.chdir(flags.workDir);
  const [{ startWorker }, { jobEmbedders }] = await Promise.all([loadCluster(), import('../mine/job-embedders.js')]);
  const [folder, display] = [process.cwd(), createProgressDisplay(process.stderr)];
  const embedders = jobEmbedders(flags, display, folder);
  let lastError = '';
  const worker = await startWorker({
    ...flags,
    folder,
    openEmbedder: embedders.open,
    onStart: ({ type, output }) => display.log(`${type} ${output} started`),
    onFinish: ({ type, output }, seconds) => display.log(`${type} ${output} done [${formatDuration(seconds)}]`),
    onError({ message }) {
      if (message !== lastError) display.log(`warning: ${message}`);
      lastError = message;
    },
  });
  display.log(`Taking jobs over ${folder}.`);
  const listening = new AbortController();
  await Promise.race(['SIGINT', 'SIGTERM'].map((name) => once(process, name, { signal: listening.signal })));
  listening.abort();
  display.log('Stopping after the job in hand. A second signal stops at once, and the job goes to another worker.');
  await worker.close();
  await embedders.dispose();
}

/** `kba worker`. */
export function workerCommand(): Command {
  return new Command('worker')
    .description('do the embedding and search jobs of kba mine --redis, until it is stopped')
    .requiredOption('--redis <url>', 'where the jobs are queued')
    .option('--work-dir <dir>', 'the folder that is shared with kba mine; jobs reach nothing outside it', '.')
    .option('--queue <name>', 'the queue in Redis (default: kba-mining)')
    .option('--lock-seconds <n>', "the silence after which a worker's job goes to another (default: 30)", parseCount)
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption())
    .addHelpText('after', '\nExample:\n  kba worker --redis redis://localhost:6379 --work-dir /mnt/shared')
    .action(work);
}
