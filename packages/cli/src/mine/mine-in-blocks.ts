import { existsSync, statSync } from 'node:fs';
import { open, rm, rmdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { streamSentences } from '@kba/corpus/node';
import {
  type BlockProgress,
  createBlockMiner,
  isNpy,
  type Miner,
  type StreamedCorpus,
  WORK_FOLDER,
} from '@kba/margin-miner/node';
import { UsageError } from '../failure.js';
import type { ProgressDisplay } from '../progress.js';
import { count, describeIndex, withVectorFile } from './describe.js';
import { asksForBlocks, type MineFlags, suitsBlocks } from './flags.js';
import { embedderForJobs, jobEmbedders } from './job-embedders.js';
import { loadCluster } from './load-cluster.js';
import { readOptionsOf, type Side } from './read-sides.js';

/** In memory, vectors are held twice. Past this many bytes of files, blocks are used unasked. */
const LARGE_VECTORS = 2 ** 30;

/** Whether to mine in blocks: because the flags say so, or because the vector files are large. */
export function needsBlocks(flags: MineFlags): boolean {
  const sizes = [flags.srcEmbeddings, flags.trgEmbeddings].map((file) =>
    file && existsSync(file) ? statSync(file).size : 0,
  );
  return asksForBlocks(flags) || (suitsBlocks(flags) && flags.device !== 'cuda' && sizes[0] + sizes[1] > LARGE_VECTORS);
}

async function vectorsOf(path: string | undefined, { dim, fp16 }: MineFlags): Promise<StreamedCorpus['vectors']> {
  if (path === undefined) return undefined;
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${path}: there is no such file. Check the path.`);
  const file = await open(path);
  const { buffer } = await file.read(new Uint8Array(8)).finally(() => file.close());
  return { path, dimensions: dim ?? (isNpy(buffer) ? undefined : 1024), type: fp16 ? 'float16' : 'float32' };
}

/** The texts of a file as they are read, and afterwards the line of each. */
function streamSide(
  file: string,
  side: number,
  flags: MineFlags,
): { texts: AsyncIterable<string>; lineAt: Side['lineAt'] } {
  const batches: { first: number; lines: Int32Array }[] = [];
  async function* texts(): AsyncGenerator<string> {
    let first = 0;
    for await (const sentences of streamSentences(file, readOptionsOf(flags, side))) {
      batches.push({ first, lines: Int32Array.from(sentences, ({ line }) => line) });
      first += sentences.length;
      for (const { text } of sentences) yield text;
    }
  }
  function lineAt(index: number): number {
    let [low, high] = [0, batches.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = batches[middle].first <= index ? [middle, high] : [low, middle];
    }
    return batches[low].lines[index - batches[low].first];
  }
  return { texts: texts(), lineAt };
}

function showProgress({ phase, done, total, resumed }: BlockProgress, display: ProgressDisplay): void {
  if (resumed && done === resumed)
    display.log(`${phase}: ${count(done)} of ${count(total ?? 0)} jobs were done by an earlier run.`);
  display.update(phase, { done, total, unit: phase === 'read' ? 'sentences' : 'jobs' });
}

/** Finds the neighbours in blocks, here or on workers, and does some work with them while the blocks are there. */
export async function withBlockMiner(
  files: readonly string[],
  flags: MineFlags,
  display: ProgressDisplay,
  work: (miner: Miner, sides: readonly Side[]) => Promise<void>,
): Promise<void> {
  const { redis, queue, workDir, output = '-' } = flags;
  const isTemporary = workDir === undefined && redis === undefined;
  const folder =
    workDir ?? (redis ? '.' : `${output === '-' || output.startsWith('/dev/') ? 'kba-mine' : output}.work`);
  const embedder = embedderForJobs(flags.embedder, redis === undefined ? undefined : folder);
  const vectors = [await vectorsOf(flags.srcEmbeddings, flags), await vectorsOf(flags.trgEmbeddings, flags)];
  const onIdle = (): void =>
    display.log(
      `Waiting for a worker. Start kba worker --redis URL in ${resolve(folder)}, on any machine that shares it.`,
    );
  const cluster =
    redis === undefined ? undefined : await (await loadCluster()).connectCluster({ redis, queue, onIdle });
  const [embedders, streams] = [jobEmbedders(flags, display), files.map((file, side) => streamSide(file, side, flags))];
  const [source, target] = streams.map(({ texts }, side) => ({ texts, vectors: vectors[side] }));
  const fate = isTemporary ? 'is removed at the end' : 'holds a copy of the text, until you delete it';
  display.log(`Mining in blocks. A rerun resumes from ${join(folder, WORK_FOLDER)}, which ${fate}.`);
  try {
    const miner = await createBlockMiner(source, target, {
      folder,
      embedder,
      openEmbedder: embedders.open,
      run: cluster?.run,
      k: flags.neighborhood,
      index: flags.index,
      probes: flags.probes,
      memory: flags.memory,
      threads: flags.threads,
      onProgress: (progress) => showProgress(progress, display),
      onReport: (report) => display.log(describeIndex(report)),
    });
    const sides = [miner.texts.source, miner.texts.target].map(
      (texts, side): Side => ({
        file: files[side],
        length: texts?.length ?? 0,
        textAt: (index) => texts?.at(index) ?? '',
        lineAt: streams[side].lineAt,
      }),
    );
    await work(miner, sides);
  } catch (error) {
    throw withVectorFile(error, flags);
  } finally {
    await embedders.dispose();
    await cluster?.close();
  }
  if (!isTemporary) return;
  await rm(join(folder, WORK_FOLDER), { recursive: true });
  // It stays if it has something of the user's in it.
  await rmdir(folder).catch(() => {});
}
