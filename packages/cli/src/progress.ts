import type { Progress } from '@kba/pipeline';
import type { DownloadProgress } from '@kba/seq2seq-runtime';

/** Where progress is shown. */
export interface ProgressOutput {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** Shows how far a job has come, between ordinary lines. */
export interface ProgressDisplay {
  update(label: string, progress: Omit<Progress, 'total'> & { total?: number }): void;
  download(progress: DownloadProgress): void;
  /** Prints a line that stays. */
  log(line: string): void;
  /** Takes the bar away, before data is written to the same terminal. */
  clear(): void;
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const countOf = (count: number): string => (count < 1e6 ? count.toLocaleString('en-US') : compact.format(count));

/** A time such as `42s`, `3m 05s` or `2h 10m`. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const two = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  if (whole < 60) return `${whole}s`;
  return whole < 3600
    ? `${Math.floor(whole / 60)}m ${two(whole % 60)}s`
    : `${Math.floor(whole / 3600)}h ${two((whole % 3600) / 60)}m`;
}

/** On a terminal, one line with a bar that is redrawn. Elsewhere, a plain line every ten seconds. */
export function createProgressDisplay(
  output: ProgressOutput,
  now: () => number = () => performance.now(),
): ProgressDisplay {
  const [interval, erase] = output.isTTY ? [200, '\r\x1b[K'] : [10_000, ''];
  // The rate counts from the first report, so that the work before a resumed run does not inflate it.
  let job = { name: '', since: 0, from: 0, done: 0, shown: 0 };
  const display: ProgressDisplay = {
    update(label, { done, total, unit, detail }) {
      const [name, time] = [`${label} ${unit} ${total}`, now()];
      if (name !== job.name || done < job.done) job = { name, since: time, from: done, done, shown: time };
      job.done = done;
      if (time - job.shown < interval || done === job.from) return;
      job.shown = time;
      const rate = ((done - job.from) * 1000) / (time - job.since);
      const bar = output.isTTY && total ? `${'█'.repeat((12 * done) / total).padEnd(12, '░')} ` : '';
      const parts = [
        `${countOf(done)}${total ? `/${countOf(total)}` : ''} ${unit}`,
        `${compact.format(rate)}/s`,
        total && `${formatDuration((total - done) / rate)} left`,
      ];
      const line = `${label} ${bar}${[...parts, detail].filter(Boolean).join(', ')}`;
      output.write(output.isTTY ? erase + line.slice(0, (output.columns || 80) - 1) : `${line}\n`);
    },
    download({ file, done, total }) {
      if (total) display.update(`Downloading ${file}`, { done, total, unit: 'bytes' });
    },
    clear: () => void (erase && output.write(erase)),
    log: (line) => void output.write(`${erase}${line}\n`),
  };
  return display;
}
