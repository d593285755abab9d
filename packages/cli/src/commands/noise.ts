import type { Style } from '@kba/corpus';
import { Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../failure.js';
import { collect, outputOption, parseCount, parseList, parseShare, parseWhole } from '../options.js';
import { writeOutput } from '../output.js';

interface NoiseFlags {
  readonly tasks?: readonly string[];
  readonly graph?: string;
  readonly style?: Style;
  readonly rate?: number;
  readonly seed?: number;
  readonly epoch?: number;
  readonly shard?: { index: number; count: number };
  readonly protect?: readonly string[];
  readonly swapProbability?: number;
  readonly minPerEdge?: number;
  readonly module?: readonly string[];
  readonly output?: string;
}

function parseShard(value: string): NoiseFlags['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (!(index < count)) throw new InvalidArgumentError('Shards count from 0, so four of them are 0/4 to 3/4.');
  return { index, count };
}

async function noise(file: string, flags: NoiseFlags): Promise<void> {
  const { tasks: names = ['mask', 'switch', 'delete', ...(flags.graph ? ['kba'] : [])] } = flags;
  const usesKba = names.includes('kba');
  if (usesKba && flags.graph === undefined)
    throw new UsageError('The kba task needs a term graph. Give --graph, which kba graph makes.');
  if (!usesKba && (flags.minPerEdge ?? flags.swapProbability) !== undefined)
    throw new UsageError('--min-per-edge and --swap-probability are for the kba task. Add it to --tasks.');
  if (new Set(names).size < names.length) throw new UsageError('Name each task once.');
  const [{ CorpusError }, { readSentences, readText }, { createTasks, drawExamples }, { parseGraph }] =
    await Promise.all([
      import('@kba/corpus'),
      import('@kba/corpus/node'),
      import('@kba/pipeline'),
      import('@kba/umls-graph'),
    ]);
  const graph = flags.graph === undefined ? undefined : parseGraph(await readText(flags.graph), { file: flags.graph });
  const tasks = await createTasks(names, { ...flags, graph, modules: flags.module });
  const corpus = await readSentences(file, { style: flags.style });
  const unstyled = usesKba && corpus.find(({ style }) => !style);
  if (unstyled)
    throw new CorpusError(
      { file, line: unstyled.line },
      "the kba task needs the sentence's style. Give --style expert or --style lay.",
    );
  function* lines(): Generator<string> {
    for (const example of drawExamples(corpus, { ...flags, tasks, graph }))
      yield `${JSON.stringify({ ...example, style: example.style ?? null })}\n`;
  }
  await writeOutput(flags.output, lines());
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
    .action(noise);
}
