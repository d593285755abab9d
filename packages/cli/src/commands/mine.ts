import { Command } from 'commander';
import { type MineFlags, withMineFlags } from '../mine/flags.js';

/** `kba mine`. */
export function mineCommand(): Command {
  const command = new Command('mine')
    .description('find the sentences of two corpora that mean the same, as margin, source and target, best first')
    .argument('<source>', 'a sentence on each line, or a table with a text column; - reads standard input')
    .argument('<target>', 'the other corpus');
  return withMineFlags(command)
    .addHelpText('after', '\nExample:\n  kba mine expert.txt lay.txt --drop-similar 0.9 -o pairs.tsv')
    .action(async (source: string, target: string, flags: MineFlags) =>
      (await import('../mine/mine.js')).mine(source, target, flags),
    );
}
