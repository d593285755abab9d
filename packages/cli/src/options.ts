import { InvalidArgumentError, Option } from 'commander';

/** `--device`, for every command that may run a model. */
export function deviceOption(): Option {
  return new Option('--device <device>', 'where a model runs').choices(['auto', 'cuda', 'cpu']).default('auto');
}

/** Reads a whole number from 1. */
export function parseCount(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

/** Reads any number. */
export function parseNumber(value: string): number {
  if (!value.trim() || Number.isNaN(Number(value)))
    throw new InvalidArgumentError('Give a number, with a point for decimals.');
  return Number(value);
}

/** Gathers the values of a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** `--threads`, for every command that may run a model. */
export function threadsOption(): Option {
  return new Option('--threads <n>', 'CPU threads (default: every core)').argParser((value) => {
    if (parseCount(value) > 1024) throw new InvalidArgumentError('Give at most 1024.');
    return Number(value);
  });
}

/** An option with a few choices, of which the first is the default. */
export function choiceOption(flag: string, description: string, choices: string[]): Option {
  return new Option(flag, description).choices(choices).default(choices[0]);
}

/** `-o`, for every command that writes data. */
export function outputOption(description = 'write to a file instead of standard output'): Option {
  return new Option('-o, --output <file>', description);
}
