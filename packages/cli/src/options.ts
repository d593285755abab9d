import { InvalidArgumentError, Option } from 'commander';

/** `--device`, for every command that may run a model. */
export function deviceOption(): Option {
  return new Option('--device <device>', 'where a model runs').choices(['auto', 'cuda', 'cpu']).default('auto');
}

/** `--device-id`, beside `--device`. */
export function deviceIdOption(): Option {
  return new Option('--device-id <n>', 'which GPU, from 0 (default: 0)').argParser(parseWhole);
}

/** Reads a whole number from 1. */
export function parseCount(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

/** Reads a whole number from 0. */
export function parseWhole(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 0.');
  return Number(value);
}

/** Reads a number from 0 to 1. */
export function parseShare(value: string): number {
  if (parseNumber(value) < 0 || Number(value) > 1)
    throw new InvalidArgumentError('Give a share from 0 to 1, such as 0.15.');
  return Number(value);
}

/** Reads a size such as 512MB or 4G, as bytes. */
export function parseSize(value: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) ?([MGT])(?:i?B)?$/i.exec(value) ?? [];
  if (!(Number(number) > 0)) throw new InvalidArgumentError('Give a size with its unit, such as 800MB or 4GB.');
  return Math.ceil(Number(number) * 1024 ** (2 + 'MGT'.indexOf(unit.toUpperCase())));
}

/** Reads a list with commas. A repeated flag adds to it. */
export function parseList(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').flatMap((item) => item.trim() || []);
  if (items.length === 0) throw new InvalidArgumentError('Give at least one name.');
  return [...earlier, ...items];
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

/** `--column`, for a command that reads one file of text. */
export function columnOption(): Option {
  return new Option('--column <name>', 'the column with the text, by name, or by number if there is no header');
}

/** `--column`, for a command that reads several. */
export function columnsOption(files: string): Option {
  const description = `the column with the text, by name or number; or with commas, one each for ${files}, empty for plain text`;
  return new Option('--column <names>', description).argParser((value) => value.split(',').map((name) => name.trim()));
}

/** The column of one file, of those that {@link columnsOption} reads. The last stands for any that follow. */
export const columnAt = (columns: readonly string[] | undefined, file: number): string | undefined =>
  (columns?.[file] ?? columns?.at(-1)) || undefined;
