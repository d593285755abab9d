// Everything of the main entry, with a search that uses every core unless it is told otherwise.
import * as portable from '../index.js';
import { threadedSearch } from './threaded-search.js';

export * from '../index.js';
export { cachedSearch } from './cached-search.js';
export { type EmbeddedFile, type EmbedFileOptions, embedToFile } from './embed-to-file.js';
export { threadedSearch } from './threaded-search.js';

/** Options of the miner on Node. */
export interface ThreadOptions {
  /** Threads of the default search. Default: one for each core. */
  readonly threads?: number;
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
