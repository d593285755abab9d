import type { RunEvent } from '@kba/pipeline';
import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { type Command, InvalidArgumentError } from 'commander';
import { deviceIdOption, deviceOption, threadsOption } from './options.js';
import { createProgressDisplay, formatDuration, type ProgressDisplay } from './progress.js';

/** The flags of the commands that run recipes. */
export interface RunFlags extends DeviceOptions {
  readonly out: string;
  readonly data?: string;
  readonly set?: Record<string, unknown>;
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

/** Adds the options of {@link RunFlags} that are the same in each command. */
export function withRunOptions(command: Command): Command {
  return command
    .option('--data <dir>', "the folder that {data} stands for in the recipe's paths (default: $KBA_DATA)")
    .option('--set <key=value...>', 'change a setting of the recipe; null removes one', addSetting)
    .option('--checkpoint-seconds <n>', 'time between training checkpoints (default: 60)', parseSeconds)
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption());
}

/** Tells what a stage does. */
export function showRunEvent(event: RunEvent, display: ProgressDisplay): void {
  const label = event.stage.padEnd(10);
  if (event.type === 'progress') display.update(label, event);
  else if (event.type === 'warning') display.log(`${label} warning: ${event.message}`);
  else if (event.type === 'finish')
    display.log(`${label} ${event.message} [${event.skipped ? 'skipped, up to date' : formatDuration(event.seconds)}]`);
  else if (event.resumed) display.log(`${label} resuming from its checkpoint`);
}

/** Does work that can be resumed. The first signal lets training save its state. A second ends the process at once. */
export async function stoppably(work: (signal: AbortSignal, display: ProgressDisplay) => Promise<void>): Promise<void> {
  const [stop, display] = [new AbortController(), createProgressDisplay(process.stderr)];
  process.once('SIGINT', () => stop.abort(130)).once('SIGTERM', () => stop.abort(143));
  try {
    await work(stop.signal, display);
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
    display.log('Stopped. Run the same command to go on.');
    process.exitCode = stop.signal.reason;
  }
}
