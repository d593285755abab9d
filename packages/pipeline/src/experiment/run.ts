import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readPairs } from '@kba/corpus/node';
import { createEmbeddingCache } from '@kba/seq2seq-trainer';
import { digestOf } from '../digest.js';
import { PipelineError } from '../errors.js';
import { FILES } from '../run-folder.js';
import { checkAhead, type RunEvent, type RunOptions, runRecipe } from '../run-recipe.js';
import { compareVariants, type ExperimentTable, type VariantRun } from './compare.js';
import { type Experiment, folderOf, type Variant } from './load.js';

/** What an experiment reports as it goes. */
export type ExperimentEvent = RunEvent & { readonly variant: string };

/** Options of {@link runExperiment}. */
export interface RunExperimentOptions extends Omit<RunOptions, 'out' | 'until' | 'reuse' | 'onEvent'> {
  /** The folder that holds a run folder for each variant. */
  readonly out: string;
  readonly onEvent?: (event: ExperimentEvent) => void;
}

async function runFoldersIn(out: string): Promise<string[]> {
  const folders = (await readdir(out).catch(() => [])).sort().map((name) => join(out, name));
  return folders.filter((folder) => existsSync(join(folder, FILES.state)));
}

async function checkComparable(variants: readonly Variant[]): Promise<void> {
  const tests = await Promise.all(
    variants.map(async ({ recipe: { score } }) => digestOf([await readPairs(score.pairs), score.to.toSorted()])),
  );
  const other = variants.find((_, i) => tests[i] !== tests[0]);
  if (!other) return;
  const problem = `${other.name} is scored on other sentences or directions than ${variants[0].name}.`;
  throw new PipelineError('KBA_BAD_RECIPE', `${problem} Give every variant the same score settings.`);
}

/**
 * Runs each variant in turn, and gives a table for each direction. Called again, it goes on from where it stopped. A stage
 * that any run under `out` has finished is not run again.
 */
export async function runExperiment(experiment: Experiment, options: RunExperimentOptions): Promise<ExperimentTable[]> {
  const { out, onEvent, embeddingCache = createEmbeddingCache() } = options;
  for (const { recipe } of experiment.variants) await checkAhead(recipe, options);
  await checkComparable(experiment.variants);
  const runs: VariantRun[] = [];
  for (const { name, recipe } of experiment.variants) {
    const folder = join(out, folderOf(name));
    const { stages } = await runRecipe(recipe, {
      ...options,
      out: folder,
      reuse: await runFoldersIn(out),
      embeddingCache,
      onEvent: (event) => onEvent?.({ ...event, variant: name }),
    });
    runs.push({ name, recipe, folder, stages });
  }
  return compareVariants(runs, experiment.metrics);
}
