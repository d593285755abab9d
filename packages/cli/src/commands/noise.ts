import { Command, InvalidArgumentError, Option } from 'commander';
import type { NoiseFlags } from '../noise/noise.js';
import { collect, columnOption, outputOption, parseCount, parseList, parseShare, parseWhole } from '../options.js';

function parseShard(value: string): NoiseFlags['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (!(index < count)) throw new InvalidArgumentError('Shards count from 0, so four of them are 0/4 to 3/4.');
  return { index, count };
}

/** `kba noise`. */
export function noiseCommand(): Command {
  return new Command('noise')
    .description('write pretraining examples as JSON Lines: every task on every sentence that it applies to')
    .argument('<file>', 'a sentence on each line, or a table with a text column; - reads standard input')
    .option(
      '--tasks <list>',
      'of mask, switch, delete, kba, copy, bert, infill, spans, shuffle, permute (default: the first three, and kba with --graph)',
      parseList,
    )
    .addOption(columnOption())
    .option('--graph <file>', 'a term graph, for kba')
    .addOption(new Option('--style <style>', "the file's style, if it has no style column").choices(['expert', 'lay']))
    .option('--rate <share>', 'the share of words to corrupt (default: 0.15, or 0.3 for infill)', parseShare)
    .option('--seed <n>', 'decides the noise (default: 0)', parseWhole)
    .option('--epoch <n>', 'draws fresh noise for the same seed (default: 0)', parseWhole)
    .option('--shard <i/n>', 'one of n stretches of the output, from 0', parseShard)
    .option('--protect <phrase>', 'a phrase that no built-in task may touch (repeatable)', collect)
    .option('--swap-probability <share>', 'the chance that kba swaps a term (default: 1)', parseShare)
    .option('--min-per-edge <n>', 'add kba examples until every edge has this many', parseCount)
    .option('--module <file>', 'a JavaScript file whose default export is a task of your own (repeatable)', collect)
    .addOption(outputOption())
    .addHelpText('after', '\nExample:\n  kba noise expert.txt --tasks mask,kba --graph graph.json --style expert')
    .action(async (file: string, flags: NoiseFlags) => (await import('../noise/noise.js')).noise(file, flags));
}
