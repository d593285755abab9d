import { basename } from 'node:path';
import type { Style } from '@kba/corpus';
import type { Outputs } from '@kba/style-metrics';
import type { Command } from 'commander';
import { UsageError } from '../failure.js';
import { choiceOption, columnAt, columnsOption } from '../options.js';

/** The files of a test set and of some systems' outputs. */
export interface OutputFlags {
  readonly source?: string;
  readonly refs?: string[];
  readonly pairs?: string;
  readonly output: string[];
  readonly names?: string[];
  readonly column?: readonly string[];
  readonly to: Style;
}

/** The name of the baseline that changes nothing. */
export const COPY = 'copy';

/** Adds the flags of {@link OutputFlags}. */
export const withOutputFlags = (command: Command): Command =>
  command
    .option('--source <file>', 'the original sentences, one on each line')
    .requiredOption('--output <files...>', "each system's rewrites, line for line; - reads standard input")
    .option('--refs <files...>', 'reference rewrites, line for line, one set in each file')
    .option('--pairs <file>', 'a file of expert and lay pairs, in place of --source and --refs')
    .addOption(columnsOption('the source, the outputs and the references'))
    .option('--names <names...>', "the systems' names (default: their files')")
    .addOption(choiceOption('--to <style>', 'the style of the rewrites', ['lay', 'expert']));

function namesOf({ output, names }: OutputFlags): string[] {
  if (names && names.length !== output.length)
    throw new UsageError(`There are ${output.length} outputs but ${names.length} names. Give one for each.`);
  const short = output.map((file) => (file === '-' ? 'stdin' : basename(file)));
  const isClear = (name: string): boolean => name !== COPY && short.indexOf(name) === short.lastIndexOf(name);
  const chosen = names ?? short.map((name, i) => (isClear(name) ? name : output[i].replace(/^copy$/, './copy')));
  const twice = [COPY, ...chosen].find((name, i, all) => all.indexOf(name) < i);
  if (twice) throw new UsageError(`Two systems would be named ${twice}. Give each its own with --names.`);
  return chosen;
}

/** Reads the files, and refuses any whose lines are out of step. */
export async function readOutputs(flags: OutputFlags): Promise<Outputs> {
  const { source, refs, pairs, output, to } = flags;
  const first = source ?? pairs;
  if (first === undefined || (pairs && (source || refs)))
    throw new UsageError('Give --source, with any --refs, or else --pairs.');
  if ([first, ...output, ...(refs ?? [])].filter((file) => file === '-').length > 1)
    throw new UsageError('Only one file can be standard input.');
  const names = namesOf(flags);
  const { readLines, readPairs } = await import('@kba/corpus/node');
  const from = to === 'lay' ? 'expert' : 'lay';
  const [sourceColumn = '', outputColumn, referenceColumn = ''] = [0, 1, 2].map((i) => columnAt(flags.column, i));
  // One name cannot be both sides of the pairs, so then it is the outputs'.
  const [expert, lay] = to === 'lay' ? [sourceColumn, referenceColumn] : [referenceColumn, sourceColumn];
  const paired = pairs ? await readPairs(pairs, { columns: expert === lay ? undefined : { expert, lay } }) : undefined;
  const all =
    paired?.map((pair) => pair[from][0]) ??
    (await readLines(first, { column: sourceColumn || undefined, names: ['input', 'source', from] }));
  // An editor may leave blank lines at the end of a file.
  const used = (lines: readonly string[]): number => lines.findLastIndex((line) => line.trim()) + 1;
  if (used(all) === 0) throw new UsageError(`${first} has no sentence. Check the path.`);
  const files = [...output, ...(refs ?? [])];
  const columns: string[][] = [];
  for (const [i, file] of files.entries()) {
    const lines = await readLines(
      file,
      i < output.length
        ? { column: outputColumn, names: ['output', 'prediction', to] }
        : { column: referenceColumn || undefined, names: ['reference', 'target', to] },
    );
    if (lines.length < used(all) || used(lines) > all.length) {
      throw new UsageError(
        `${first} has ${used(all)} sentences, but ${file} has ${lines.length < used(all) ? lines.length : used(lines)} lines. Give one line for each.`,
      );
    }
    columns.push(lines);
  }
  const sources = all.slice(0, Math.max(used(all), ...columns.map(used)));
  const [outputs, sets] = [columns.slice(0, output.length), columns.slice(output.length)];
  return {
    sources,
    references: paired?.map((pair) => pair[to]) ?? (refs && sources.map((_, i) => sets.map((lines) => lines[i] ?? ''))),
    systems: outputs.map((lines, system) => ({ name: names[system], outputs: sources.map((_, i) => lines[i] ?? '') })),
  };
}
