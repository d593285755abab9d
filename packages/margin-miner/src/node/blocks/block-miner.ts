import { availableParallelism } from 'node:os';
import type { ApproximateOptions } from '../../approximate/approximate-search.js';
import { NO_INDEX } from '../../approximate/recall.js';
import { settingsFor } from '../../approximate/settings.js';
import { checkCounts } from '../../errors.js';
import { type Miner, minerOver } from '../../miner.js';
import type { Texts } from '../../side.js';
import { checkSameSize } from '../../vectors.js';
import { searchOnThreads } from '../threaded-search.js';
import { createJobWorker, type JobWorkerOptions } from './job-worker.js';
import { type BlockProgress, type JobRunner, performer } from './jobs.js';
import { planBlocks } from './plan-blocks.js';
import { compareBlocks, compareThroughIndex } from './search-blocks.js';
import { type ShardedCorpus, type StreamedCorpus, shardCorpus } from './shard-corpus.js';
import { openStoredSide } from './stored-side.js';
import { openWorkFolder } from './work-folder.js';

/** Options of {@link createBlockMiner}. */
export interface BlockMinerOptions extends JobWorkerOptions, ApproximateOptions {
  /** The bytes that the process should stay under, without an embedding model and the pairs. Default 2 GiB. */
  readonly memory?: number;
  /** Default `exact`. */
  readonly index?: 'exact' | 'approximate';
  /** The neighbours that a margin compares with. Default 4. */
  readonly k?: number;
  /** The name that `openEmbedder` is given. Vectors are kept under it, so a changed model needs a new one. Default `lexical`. */
  readonly embedder?: string;
  /** Has the jobs done. Default: one after another, in this process. */
  readonly run?: JobRunner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: BlockProgress) => void;
}

type SentencesOf<Corpus> = Corpus extends { texts: object } ? string[] : Float32Array;

/** A miner that reads texts and vectors from the work folder, which must stay while it is in use. */
export interface BlockMiner<Source = string[], Target = string[]> extends Miner<Source, Target> {
  /** The texts of the sources and of the targets, for a side that has any. */
  readonly texts: { readonly source?: Texts; readonly target?: Texts };
}

function runHere(options: JobWorkerOptions): JobRunner {
  const work = createJobWorker(options);
  return async (jobs, { signal, onDone }) => {
    for (const job of jobs) {
      await work(job, { signal });
      onDone(job);
    }
  };
}

/**
 * `createMiner` for corpora that do not fit in memory. It works in blocks, through files in a folder, and gives the
 * same neighbours whatever the blocks. A call that was killed or aborted resumes.
 */
export async function createBlockMiner<Source extends StreamedCorpus, Target extends StreamedCorpus>(
  source: Source,
  target: Target,
  options: BlockMinerOptions,
): Promise<BlockMiner<SentencesOf<Source>, SentencesOf<Target>>> {
  const { memory = 2 ** 31, index = 'exact', k = 4, threads = availableParallelism(), embedder = 'lexical' } = options;
  const { signal, onProgress, onReport } = options;
  checkCounts({ memory, k, threads, cells: options.cells, probes: options.probes });
  if (index !== 'exact' && index !== 'approximate')
    throw new RangeError(`index is "${index}", but it must be exact or approximate.`);
  if (!(source.vectors && target.vectors) && (source.vectors || target.vectors || !source.texts || !target.texts))
    throw new RangeError('Give both corpora a file of vectors, or give both only texts.');
  const folder = openWorkFolder(options.folder);
  const perform = performer(folder, options.run ?? runHere(options), options);

  const corpora: ShardedCorpus[] = [];
  for (const [side, corpus] of [
    ['source', source],
    ['target', target],
  ] as const) {
    const before = corpora[0]?.numbers.length ?? 0;
    const sharded = await shardCorpus(corpus, side, folder, (read) => {
      signal?.throwIfAborted();
      onProgress?.({ phase: 'read', done: before + read });
    });
    corpora.push(sharded);
  }
  const shards = corpora.flatMap(({ texts = [], vectors }) => (vectors ? [] : texts));
  const fit = await folder.keep('list', { facts: { shards } });
  const embedded = await perform(
    'embed',
    shards.map((texts) => ({ type: 'embed', embedder, fit, texts })),
  );
  const sides = corpora.map((corpus) =>
    openStoredSide(folder, corpus, corpus.vectors ?? embedded.splice(0, corpus.texts?.length)),
  );
  const [from, to] = sides;
  checkSameSize(from.vectors, to.vectors);

  const settings = index === 'approximate' ? settingsFor(from.vectors.length, to.vectors.length, options) : undefined;
  const blocks = planBlocks(sides, { memory, k, threads, index: settings });
  const work = { folder, perform, sides, blocks, k, signal };
  const { neighbours, report } = settings
    ? await compareThroughIndex(work, settings, searchOnThreads(threads))
    : { neighbours: await compareBlocks(work, 'search', blocks), report: NO_INDEX };
  if (index === 'approximate') onReport?.(report);
  return {
    ...minerOver({ sides, neighbours, threshold: from.threshold }),
    texts: { source: from.texts, target: to.texts },
  };
}
