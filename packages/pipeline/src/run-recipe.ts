import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CorpusError } from '@kba/corpus';
import { pairFiles, writeText } from '@kba/corpus/node';
import { chooseDevice, type DeviceOptions } from '@kba/seq2seq-runtime';
import { createEmbeddingCache, type EmbeddingCache } from '@kba/seq2seq-trainer';
import { copyStage } from './copy-stage.js';
import { digestOf, digestPath } from './digest.js';
import type { Recipe } from './recipe/schema.js';
import { renderReport } from './report/report.js';
import { loadRewards } from './rewards.js';
import { FILES, openRunFolder, type RunFolder, type StageRecord } from './run-folder.js';
import { STAGES, type StageName, type StageRecords } from './stages/all.js';
import { readTestPairs } from './stages/rewrite.js';
import { filesOf, type Progress, type Stage } from './stages/stage.js';

/** What a run reports as it goes. */
export type RunEvent = { readonly stage: StageName } & (
  | { readonly type: 'start'; readonly resumed: boolean }
  | ({ readonly type: 'progress' } & Progress)
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'finish'; readonly skipped: boolean; readonly seconds: number; readonly message: string }
);

/** Options of {@link runRecipe}. */
export interface RunOptions extends DeviceOptions {
  /** The run folder. If it holds an earlier run, what is still valid is kept. */
  readonly out: string;
  /** The last stage to run. Default: all of them. */
  readonly until?: StageName;
  /** Seconds between training checkpoints, which is the most work that a kill can lose. Default 60. */
  readonly checkpointSeconds?: number;
  /** Other run folders. A stage that one of them has finished, with the same settings and input, is copied from there. */
  readonly reuse?: readonly string[];
  /** For runs with one BERT to share. Default: a new one. */
  readonly embeddingCache?: EmbeddingCache;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
}

/** The outcome of {@link runRecipe}. */
export interface RunResult {
  readonly stages: StageRecords;
  /** The path of `report.html`. */
  readonly report: string;
}

/** The user's files that a stage reads. */
const inputsOf = (name: StageName, recipe: Recipe): string[] =>
  (STAGES[name].inputs?.(recipe) ?? []).flatMap(pairFiles);

/** The stages that a recipe has, up to one. */
function stagesOf(recipe: Recipe, until: StageName = 'score'): StageName[] {
  const all = Object.keys(STAGES) as StageName[];
  if (!all.includes(until)) throw new RangeError(`There is no stage ${until}. The stages are ${all.join(', ')}.`);
  return all.slice(0, all.indexOf(until) + 1).filter((name) => STAGES[name].applies?.(recipe) ?? true);
}

/** Finds what would otherwise stop the run only after hours of training. */
export async function checkAhead(
  recipe: Recipe,
  { until, device, deviceId }: Pick<RunOptions, 'until' | keyof DeviceOptions>,
): Promise<void> {
  const names = stagesOf(recipe, until);
  const missing = names.flatMap((name) => inputsOf(name, recipe)).find((file) => !existsSync(file));
  if (missing)
    throw new CorpusError({ file: missing }, 'there is no such file. Check the path in the recipe, and --data.');
  if (names.includes('rewrite')) await readTestPairs(recipe.score.pairs);
  if (recipe.adversarial && names.includes('adversarial')) await loadRewards(recipe.adversarial);
  await chooseDevice(device, { deviceId });
}

async function runStage(
  name: StageName,
  recipe: Recipe,
  folder: RunFolder,
  options: RunOptions & { embeddingCache: EmbeddingCache },
): Promise<StageRecord> {
  const { out, device, deviceId, threads, checkpointSeconds, embeddingCache, reuse = [], signal, onEvent } = options;
  const stage: Stage = STAGES[name];
  const path = (file: string): string => join(out, file);
  const read = [...inputsOf(name, recipe), ...filesOf(stage.reads, recipe).map(path)];
  const key = digestOf([stage.settings(recipe), await Promise.all(read.map(digestPath))]);
  const writes = filesOf(stage.writes, recipe);
  let skipped = folder.stages[name]?.key === key && writes.every((file) => existsSync(path(file)));
  if (!skipped) {
    // The old record goes first: a kill must not leave it vouching for files that are already the new ones.
    delete folder.stages[name];
    await folder.save();
    const copied = await copyStage({ name, key, writes }, reuse, out);
    if (copied) {
      [folder.stages[name], skipped] = [copied, true];
      await folder.save();
    }
  }
  if (!skipped) {
    const checkpoint = join(path(FILES.checkpoints), `${name}-${key.slice(0, 16)}.safetensors`);
    onEvent?.({ stage: name, type: 'start', resumed: existsSync(checkpoint) });
    const [started, warnings] = [performance.now(), [] as string[]];
    const summary = await stage.run({
      recipe,
      compute: { device, deviceId, threads },
      signal,
      checkpoint,
      checkpointSeconds,
      embeddingCache,
      path,
      progress: (progress) => onEvent?.({ stage: name, type: 'progress', ...progress }),
      warn: (message) => warnings.push(message),
    });
    folder.stages[name] = { key, seconds: (performance.now() - started) / 1000, summary, warnings };
    await folder.save();
    const checkpoints = await readdir(path(FILES.checkpoints)).catch(() => []);
    for (const file of checkpoints.filter((file) => file.startsWith(`${name}-`)))
      await rm(join(path(FILES.checkpoints), file));
  }
  const record = folder.stages[name];
  onEvent?.({ stage: name, type: 'finish', skipped, seconds: record.seconds, message: stage.describe(record.summary) });
  for (const message of record.warnings) onEvent?.({ stage: name, type: 'warning', message });
  return record;
}

/** Runs a recipe's stages into a folder and writes its report. Called again, it goes on from where it stopped. */
export async function runRecipe(recipe: Recipe, options: RunOptions): Promise<RunResult> {
  const { out, until, signal, embeddingCache = createEmbeddingCache() } = options;
  await checkAhead(recipe, options);
  const folder = await openRunFolder(out);
  try {
    const stages: Record<string, StageRecord> = {};
    for (const name of stagesOf(recipe, until)) {
      signal?.throwIfAborted();
      stages[name] = await runStage(name, recipe, folder, { ...options, embeddingCache });
    }
    const report = join(out, FILES.report);
    await writeText(report, await renderReport(recipe, stages, (file) => join(out, file)));
    return { stages, report };
  } finally {
    await folder.release();
  }
}
