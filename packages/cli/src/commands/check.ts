import { Command } from 'commander';
import type { CheckFlags } from '../check/check.js';
import { withGlossaryFlags } from '../glossary-flags.js';
import { choiceOption, columnsOption, outputOption } from '../options.js';

/** `kba check`. */
export function checkCommand(): Command {
  const command = new Command('check')
    .description('list the facts that a rewrite changed; exit with 1 if any is an error')
    .argument('<source>', 'the original text; - reads standard input')
    .argument('<output>', 'its rewrite, from any tool or person')
    .option('--lines', 'compare the files line by line, or row by row')
    .addOption(columnsOption('the source and the output'))
    .addOption(choiceOption('--format <format>', 'jsonl gives each problem with its offsets', ['text', 'jsonl']))
    .addOption(outputOption());
  return withGlossaryFlags(command)
    .addHelpText('after', '\nExample:\n  kba check note.txt plain.txt')
    .action(async (source: string, output: string, flags: CheckFlags) =>
      (await import('../check/check.js')).check(source, output, flags),
    );
}
