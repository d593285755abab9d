import type { DeviceOptions } from '@kba/seq2seq-runtime';
import type { EmbeddingCache } from '@kba/seq2seq-trainer';
import type { Recipe } from '../recipe/schema.js';

/** How far a stage has come. */
export interface Progress {
  readonly done: number;
  readonly total: number;
  /** What is counted, in the plural. */
  readonly unit: string;
  readonly detail?: string;
}

/** What a stage is given to work with. */
export interface StageContext {
  readonly recipe: Recipe;
  readonly compute: DeviceOptions;
  readonly signal?: AbortSignal;
  /** Where to keep unfinished work. The path changes with the stage's inputs. */
  readonly checkpoint: string;
  readonly checkpointSeconds?: number;
  readonly embeddingCache: EmbeddingCache;
  /** The full path of a file of the run folder. */
  path(file: string): string;
  progress(progress: Progress): void;
  warn(message: string): void;
}

/** Files or folders of a run folder, which may depend on the recipe. */
export type FileList = readonly string[] | ((recipe: Recipe) => readonly string[]);

/** The files of a list, for one recipe. */
export const filesOf = (list: FileList, recipe: Recipe): readonly string[] =>
  typeof list === 'function' ? list(recipe) : list;

/** One step of a run. It is skipped while its settings and the content of what it reads stay the same. */
export interface Stage<Summary = unknown> {
  /** Whether a recipe has this stage. Default: every recipe has. */
  applies?(recipe: Recipe): boolean;
  /** The parts of the recipe that change its result, paths aside. */
  settings(recipe: Recipe): unknown;
  /** The user's files and folders that it reads. */
  inputs?(recipe: Recipe): string[];
  /** The files of the run folder that it reads. */
  readonly reads: FileList;
  readonly writes: FileList;
  /** Gives plain data for the report. */
  run(context: StageContext): Promise<Summary>;
  /** The result in one line. */
  describe(summary: Summary): string;
}

/** Passes items on one by one, and reports how many have been taken. */
export function* tracked<Item>(
  context: StageContext,
  items: readonly Item[],
  unit: string,
  detail?: string,
): Generator<Item> {
  for (const [done, item] of items.entries()) {
    if (done % 1000 === 0) {
      context.signal?.throwIfAborted();
      context.progress({ done, total: items.length, unit, detail });
    }
    yield item;
  }
}

/** A whole number with thousands separators. */
export const formatCount = (count: number): string => count.toLocaleString('en-US');
