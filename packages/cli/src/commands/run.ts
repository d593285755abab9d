import { join } from 'node:path';
import type { RunEvent, StageName } from '@kba/pipeline';
import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { Command, InvalidArgumentError } from 'commander';
import { formatTable } from '../format-table.js';
import { deviceIdOption, deviceOption, threadsOption } from '../options.js';
import { createProgressDisplay, formatDuration, type ProgressDisplay } from '../progress.js';

interface RunFlags extends DeviceOptions {
  readonly out: string;
  readonly data?: string;
  readonly set?: Record<string, unknown>;
  readonly until?: StageName;
  readonly checkpointSeconds?: number;
}

function addSetting(setting: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (!key) throw new InvalidArgumentError('Write it as key=value, such as model.hidden=512.');
  try {
    return { ...earlier, [key]: JSON.parse(value) };
  } catch {
    // A shell takes the quotes out of ["mask","delete"].
    return { ...earlier, [key]: /^\[.*\]$/.test(value) ? value.slice(1, -1).split(/\s*,\s*/) : value };
  }
}

function parseSeconds(value: string): number {
  if (!/^\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(value);
}

function show(event: RunEvent, display: ProgressDisplay): void {
  const label = event.stage.padEnd(10);
  if (event.type === 'progress') display.update(label, event);
  else if (event.type === 'warning') display.log(`${label} warning: ${event.message}`);
  else if (event.type === 'finish')
    display.log(`${label} ${event.message} [${event.skipped ? 'skipped, up to date' : formatDuration(event.seconds)}]`);
  else if (event.resumed) display.log(`${label} resuming from its checkpoint`);
}

async function run(file: string, { data, set, ...options }: RunFlags): Promise<void> {
  const { loadRecipe, runRecipe, scoreTable } = await import('@kba/pipeline');
  const recipe = await loadRecipe(file, { data, set });
  const display = createProgressDisplay(process.stderr);
  const stop = new AbortController();
  // The first signal lets training save its state. A second one ends the process at once.
  process.once('SIGINT', () => stop.abort(130)).once('SIGTERM', () => stop.abort(143));
  try {
    const { stages, report } = await runRecipe(recipe, {
      ...options,
      signal: stop.signal,
      onEvent: (event) => show(event, display),
    });
    if (stages.score) process.stdout.write(formatTable(scoreTable(stages.score.summary), 2));
    display.log(`Report: ${report}`);
    if (stages.export) display.log(`Try it: kba rewrite --model ${join(options.out, 'model')} --text "…"`);
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
    display.log('Stopped. Run the same command to go on.');
    process.exitCode = stop.signal.reason;
  }
}

/** `kba run`. */
export function runCommand(): Command {
  return new Command('run')
    .description('run a recipe, from two corpora to a scored model; a rerun resumes')
    .argument('<recipe>', 'a recipe file')
    .requiredOption('--out <dir>', 'the run folder')
    .option('--data <dir>', "the folder that {data} stands for in the recipe's paths (default: $KBA_DATA)")
    .option('--set <key=value...>', 'change a setting of the recipe; null removes one', addSetting)
    .option('--until <stage>', 'stop after this stage')
    .option('--checkpoint-seconds <n>', 'time between training checkpoints (default: 60)', parseSeconds)
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption())
    .addHelpText('after', '\nExample:\n  kba run examples/quickstart/recipe.json --out runs/quickstart --set seed=2')
    .action(run);
}
