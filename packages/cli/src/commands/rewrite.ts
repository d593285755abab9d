import { Command } from 'commander';
import { withGlossaryFlags } from '../glossary-flags.js';
import { choiceOption, columnOption, deviceIdOption, deviceOption, outputOption, threadsOption } from '../options.js';
import type { RewriteFlags } from '../rewrite/rewrite.js';
import { REVIEW } from '../show-changes.js';

/** `kba rewrite`. */
export function rewriteCommand(): Command {
  const command = new Command('rewrite')
    .description('rewrite a document in lay or expert language')
    .argument('[file]', 'a text file; - or nothing reads standard input')
    .option('--text <text>', 'rewrite this text instead of a file')
    .addOption(choiceOption('--to <style>', 'the style to write', ['lay', 'expert']))
    .option('--model <model>', 'glossary, medical, or the folder or hub id of a trained model', 'glossary')
    .addOption(
      choiceOption('--terms <how>', 'auto replaces terms, but explains a diagnosis or procedure', [
        'auto',
        'replace',
        'explain',
      ]),
    )
    .option('--lines', 'each line, or row of a table, stands alone and gives one output line')
    .addOption(columnOption().conflicts('text'))
    .addOption(
      choiceOption('--format <format>', 'changes is the text and a list of the edits', ['text', 'jsonl', 'changes']),
    )
    .addOption(outputOption())
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption());
  return withGlossaryFlags(command)
    .addHelpText('after', `\nExample:\n  kba rewrite --text "No dyspnea on 5 mg b.i.d."\n\n${REVIEW}`)
    .action(async (file: string | undefined, flags: RewriteFlags) =>
      (await import('../rewrite/rewrite.js')).rewrite(file, flags),
    );
}
