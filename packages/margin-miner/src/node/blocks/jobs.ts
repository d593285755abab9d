import { nameFor, VERSION, type WorkFolder } from './work-folder.js';

/** Embeds a file of texts. */
export interface EmbedJob {
  readonly type: 'embed';
  readonly embedder: string;
  /** A file that lists the files of texts that the embedder is fitted to. */
  readonly fit: string;
  readonly texts: string;
}

/** Lists the rows of a block in the cells of an index. */
export interface AssignJob {
  readonly type: 'assign';
  readonly vectors: readonly string[];
  readonly directions: string;
  readonly probes: number;
  /** The bytes of vectors in the largest block, so that a worker can keep using the same memory. */
  readonly room: number;
}

/** Finds the neighbours of two blocks in each other: within cells if there are `cells`, and otherwise exactly. */
export interface SearchJob {
  readonly type: 'search';
  readonly source: readonly string[];
  readonly target: readonly string[];
  readonly cells?: readonly [source: string, target: string];
  readonly k: number;
  readonly room: number;
}

/** What a job does. It names files of the work folder, and holds no text. */
export type Task = EmbedJob | AssignJob | SearchJob;

/** A piece of mining, as plain JSON. It writes the one file `output`, the same each time, so it is safe to repeat. */
export type MiningJob = Task & { readonly version: number; readonly output: string };

/** Has some jobs done, in any order and anywhere, and calls `onDone` once for each. */
export type JobRunner = (
  jobs: readonly MiningJob[],
  options: { readonly signal?: AbortSignal; readonly onDone: (job: MiningJob) => void },
) => Promise<void>;

const KINDS = { embed: 'vectors', assign: 'cells', search: 'neighbours' };

/** The job that does a task. */
function jobFor(task: Task): MiningJob {
  return { ...task, version: VERSION, output: nameFor(KINDS[task.type], [JSON.stringify(task)]) };
}

/** How far one phase of mining in blocks has come. `read` counts sentences and has no total. The others count jobs. */
export interface BlockProgress {
  readonly phase: 'read' | 'embed' | 'index' | 'search' | 'recall';
  readonly done: number;
  readonly total?: number;
  /** The jobs that an earlier run had finished. */
  readonly resumed?: number;
}

/** Has the tasks of a phase done, but for those that are, and gives the name of each one's output. */
export type Perform = (phase: BlockProgress['phase'], tasks: readonly Task[]) => Promise<string[]>;

/** Performs tasks over a folder with a runner. */
export function performer(
  folder: WorkFolder,
  run: JobRunner,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (progress: BlockProgress) => void },
): Perform {
  return async (phase, tasks) => {
    const jobs = tasks.map(jobFor);
    const distinct = [...new Map(jobs.map((job) => [job.output, job])).values()];
    const left = distinct.filter(({ output }) => !folder.has(output));
    const [total, resumed] = [distinct.length, distinct.length - left.length];
    let done = resumed;
    if (total > 0) onProgress?.({ phase, done, total, resumed });
    if (left.length > 0)
      await run(left, { signal, onDone: () => onProgress?.({ phase, done: ++done, total, resumed }) });
    return jobs.map(({ output }) => output);
  };
}
