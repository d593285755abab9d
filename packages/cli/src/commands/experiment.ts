import { Command, Option } from 'commander';
import { formatTable } from '../format-table.js';
import { type RunFlags, showRunEvent, stoppably, withRunOptions } from '../running.js';

interface ExperimentFlags extends RunFlags {
  readonly variants?: readonly string[];
  readonly all?: boolean;
  readonly json?: boolean;
}

async function experiment(
  file: string,
  { data, set, variants, all, json, ...options }: ExperimentFlags,
): Promise<void> {
  const { experimentTable, loadExperiment, runExperiment } = await import('@kba/pipeline');
  const loaded = await loadExperiment(file, { data, set, variants: all ? 'all' : variants });
  await stoppably(async (signal, display) => {
    let current: string | undefined;
    const tables = await runExperiment(loaded, {
      ...options,
      signal,
      onEvent(event) {
        if (event.variant !== current) display.log(`== ${event.variant}`);
        current = event.variant;
        showRunEvent(event, display);
      },
    });
    const [{ sentences, rows }] = tables;
    const notes = `Ranges are 95% intervals, and * is a difference from ${rows[0].name} at p < 0.05.`;
    const text = `${formatTable(experimentTable(tables), 2)}\n${sentences.toLocaleString('en-US')} sentences. ${notes}`;
    process.stdout.write(`${json ? JSON.stringify(tables) : text}\n`);
  });
}

/** `kba experiment`. */
export function experimentCommand(): Command {
  const command = new Command('experiment')
    .description('run variants of a recipe and compare them in one table; a rerun resumes')
    .argument('<experiment>', 'a file that lists the variants')
    .requiredOption('--out <dir>', 'the folder for their run folders')
    .option('--variants <name...>', 'run only these, and test the others against the first')
    .addOption(new Option('--all', 'also run the optional variants').conflicts('variants'))
    .option('--json', 'print JSON in place of the table');
  return withRunOptions(command)
    .addHelpText('after', '\nExample:\n  kba experiment examples/experiments/xu.json --data DATA --out runs/xu')
    .action(experiment);
}
