import { Command, Option } from 'commander';
import type { GraphFlags } from '../graph/graph.js';
import { columnsOption, outputOption, parseCount, parseList, parseShare, parseWhole } from '../options.js';

/** `kba graph`. */
export function graphCommand(): Command {
  return new Command('graph')
    .description('pair expert terms with lay ones: by the vote of two corpora, from a lexicon, or from mined sentences')
    .option('--expert <file>', 'expert sentences')
    .option('--lay <file>', 'lay sentences')
    .addOption(
      new Option('--corpus <file>', "sentences with their own style, such as MSD's train.txt").conflicts([
        'expert',
        'lay',
      ]),
    )
    .option('--lexicon <file...>', 'UMLS files or their folder, the Consumer Health Vocabulary, OBO, TSV or CSV')
    .addOption(
      new Option('--pairs <file>', 'propose terms from aligned sentences, or from the output of kba mine').conflicts([
        'expert',
        'lay',
        'corpus',
        'lexicon',
      ]),
    )
    .addOption(
      new Option('--from <file>', 'convert a graph, such as an edited table').conflicts([
        'expert',
        'lay',
        'corpus',
        'lexicon',
        'pairs',
      ]),
    )
    .addOption(
      new Option('--method <method>', 'default: vote with a corpus, and otherwise labels').choices([
        'vote',
        'labels',
        'both',
      ]),
    )
    .option('--variant-distance <n>', 'terms within this Levenshtein distance make no edge (default: 4)', parseWhole)
    .addOption(columnsOption('the expert and the lay text'))
    .option('--min-votes <n>', 'votes that a phrasing needs (default: 1, or 3 from pairs)', parseCount)
    .option(
      '--approximate [similarity]',
      'also count near matches, which may be other things (default: 0.7)',
      parseShare,
    )
    .addOption(
      new Option('--format <format>', 'default: tsv for an output named .tsv, and otherwise json').choices([
        'json',
        'tsv',
      ]),
    )
    .addOption(outputOption())
    .optionsGroup('UMLS:')
    .option('--languages <list>', 'such as ENG,SPA, or all (default: ENG)', parseList)
    .option('--sources <list>', 'such as CHV,MSH,SNOMEDCT_US (default: all)', parseList)
    .option('--semantic-types <list>', 'ids such as T047,T184; needs MRSTY.RRF', parseList)
    .option('--suppressed', 'also read suppressed and disparaged terms')
    .addHelpText('after', '\nExample:\n  kba graph --expert expert.txt --lay lay.txt --lexicon hp.obo -o graph.json')
    .action(async (flags: GraphFlags) => (await import('../graph/graph.js')).graph(flags));
}
