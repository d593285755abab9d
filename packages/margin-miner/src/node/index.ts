// Everything of the main entry, with a search that uses every core unless it is told otherwise.
import { searchThroughIndex } from '../approximate/approximate-search.js';
import * as portable from '../index.js';
import { searchOnThreads, threadedSearch } from './threaded-search.js';

export * from '../index.js';
export { type BlockMiner, type BlockMinerOptions, createBlockMiner } from './blocks/block-miner.js';
export { createJobWorker, type JobWorker, type JobWorkerOptions } from './blocks/job-worker.js';
export type { BlockProgress, JobRunner, MiningJob } from './blocks/jobs.js';
export type { StreamedCorpus } from './blocks/shard-corpus.js';
export { WORK_FOLDER, WorkFolderError } from './blocks/work-folder.js';
export { cachedSearch } from './cached-search.js';
export { type EmbeddedFile, type EmbedFileOptions, embedToFile } from './embed-to-file.js';
export { threadedSearch } from './threaded-search.js';

/** Options of the miner on Node. */
export interface ThreadOptions {
  /** Threads of the default search. Default: one for each core. */
  readonly threads?: number;
}

/** `approximateSearch` on worker threads. Its result is the same for any number of them. */
export function approximateSearch(options: portable.ApproximateOptions & ThreadOptions = {}): portable.NeighbourSearch {
  return searchThroughIndex(searchOnThreads(options.threads), options);
}

/** `createMiner` on worker threads. */
export async function createMiner<Source extends portable.Sentences, Target extends portable.Sentences>(
  sources: Source,
  targets: Target,
  options: portable.MinerOptions & ThreadOptions = {},
): Promise<portable.Miner<Source, Target>> {
  return portable.createMiner(sources, targets, { ...options, search: options.search ?? threadedSearch(options) });
}

/** `minePairs` on worker threads. */
export async function minePairs<Source extends portable.Sentences, Target extends portable.Sentences>(
  sources: Source,
  targets: Target,
  options: portable.MinerOptions & portable.MineOptions<Source, Target> & ThreadOptions = {},
): Promise<portable.Pair<Source, Target>[]> {
  return portable.minePairs(sources, targets, { ...options, search: options.search ?? threadedSearch(options) });
}
