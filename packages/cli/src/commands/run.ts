import { join } from 'node:path';
import type { StageName } from '@kba/pipeline';
import { Command } from 'commander';
import { formatTable } from '../format-table.js';
import { type RunFlags, showRunEvent, stoppably, withRunOptions } from '../running.js';

async function run(file: string, { data, set, ...options }: RunFlags & { until?: StageName }): Promise<void> {
  const { loadRecipe, runRecipe, scoreTable } = await import('@kba/pipeline');
  const recipe = await loadRecipe(file, { data, set });
  await stoppably(async (signal, display) => {
    const { stages, report } = await runRecipe(recipe, {
      ...options,
      signal,
      onEvent: (event) => showRunEvent(event, display),
    });
    if (stages.score) process.stdout.write(formatTable(scoreTable(stages.score.summary), 2));
    display.log(`Report: ${report}`);
    if (stages.export) display.log(`Try it: kba rewrite --model ${join(options.out, 'model')} --text "…"`);
  });
}

/** `kba run`. */
export function runCommand(): Command {
  const command = new Command('run')
    .description('run a recipe, from two corpora to a scored model; a rerun resumes')
    .argument('<recipe>', 'a recipe file')
    .requiredOption('--out <dir>', 'the run folder')
    .option('--until <stage>', 'stop after this stage');
  return withRunOptions(command)
    .addHelpText('after', '\nExample:\n  kba run examples/quickstart/recipe.json --out runs/quickstart --set seed=2')
    .action(run);
}
