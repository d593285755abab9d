import { assignCells, type Cells } from '../../approximate/cells.js';
import type { Embedder } from '../../embed/embedder.js';
import { lexicalEmbedder } from '../../embed/lexical-embedder.js';
import { prepareSide } from '../../side.js';
import { allocate } from '../../vectors.js';
import { searchOnThreads } from '../threaded-search.js';
import type { AssignJob, EmbedJob, MiningJob, SearchJob } from './jobs.js';
import {
  memberContent,
  neighbourContent,
  readMembers,
  readTexts,
  readVectors,
  SHARD_ROWS,
  vectorContent,
} from './shards.js';
import { type Content, openWorkFolder, VERSION, WorkFolderError } from './work-folder.js';

/** Options of {@link createJobWorker}. */
export interface JobWorkerOptions {
  /** The work folder. A job can read and write nothing outside it. */
  readonly folder: string;
  /** Threads of a search. Default: one for each core. */
  readonly threads?: number;
  /** Gives the embedder of a name. The default knows only `lexical`. */
  readonly openEmbedder?: (name: string) => Embedder | Promise<Embedder>;
}

/** Does one job, unless its output is there. It keeps its memory and its embedder for the next, so await each call. */
export type JobWorker = (job: MiningJob, options?: { signal?: AbortSignal }) => Promise<void>;

/** An embedder is fitted to at most about this many sentences, evenly spread. */
const FITTED_TEXTS = 1_000_000;

function openLexical(name: string): Embedder {
  if (name === 'lexical') return lexicalEmbedder();
  throw new WorkFolderError(`There is no embedder "${name}" here. Give openEmbedder.`);
}

/** Memory that is used again. The collector is slow to free shared memory, so a new block each time would pile up. */
function reusable(): (room: number) => (bytes: number) => ArrayBufferLike {
  let memory = allocate(0);
  return (room) => (bytes) => {
    if (memory.byteLength < bytes) memory = allocate(Math.max(bytes, room));
    return memory;
  };
}

/** Makes a worker for the jobs of `createBlockMiner`, to be fed from any queue. */
export function createJobWorker({ folder: path, threads, openEmbedder = openLexical }: JobWorkerOptions): JobWorker {
  const search = searchOnThreads(threads);
  const [blocks, members] = [
    [reusable(), reusable()],
    [reusable(), reusable()],
  ];
  let fitted: { key: string; embed: Embedder } | undefined;

  return async (job, { signal } = {}) => {
    if (job?.version !== VERSION)
      throw new WorkFolderError(
        `The job has version ${job?.version}, not ${VERSION}. Run one release of kba everywhere.`,
      );
    const folder = openWorkFolder(path);

    async function embedderFor({ embedder, fit }: EmbedJob): Promise<Embedder> {
      const key = `${fit} ${embedder}`;
      if (fitted?.key === key) return fitted.embed;
      const { shards } = folder.open<{ shards: string[] }>(fit).facts;
      const [unfitted, step] = [await openEmbedder(embedder), Math.ceil((shards.length * SHARD_ROWS) / FITTED_TEXTS)];
      const texts = (): string[] =>
        shards.flatMap((name) => readTexts(folder.open(name)).filter((_, i) => i % step === 0));
      fitted = { key, embed: (await unfitted.fit?.(texts(), { signal })) ?? unfitted };
      return fitted.embed;
    }

    async function embed(task: EmbedJob): Promise<Content> {
      const [texts, embedder] = [readTexts(folder.open(task.texts)), await embedderFor(task)];
      const [input, indices] = [{ name: 'source', length: texts.length, texts } as const, [...texts.keys()]];
      const { matrix, rows } = await prepareSide(input, { indices, firsts: Int32Array.from(indices) }, embedder, {
        signal,
      });
      return vectorContent(matrix, { dropped: indices.filter((i) => rows[i] < 0), threshold: embedder.threshold });
    }

    async function assign({ vectors, directions, probes, room }: AssignJob): Promise<Content> {
      const block = await readVectors(folder, vectors, blocks[0](room));
      return memberContent(
        await assignCells(block, await readVectors(folder, [directions]), search, { probes, signal }),
      );
    }

    async function compare({ source, target, cells: files, k, room }: SearchJob): Promise<Content> {
      const [from, to] = await Promise.all(
        [source, target].map((names, side) => readVectors(folder, names, blocks[side](room))),
      );
      const [sources, targets] = files?.map((name, side) => readMembers(folder.open(name), members[side](0))) ?? [];
      const cells: Cells | undefined = files && [sources, targets];
      return neighbourContent(await search(from, to, { k, cells, signal }));
    }

    if (folder.has(job.output)) return;
    const content = job.type === 'embed' ? embed(job) : job.type === 'assign' ? assign(job) : compare(job);
    await folder.write(job.output, await content);
  };
}
