import type { Cell, Comparison } from '@kba/pipeline';
import type { CompareOptions, TokenizerName } from '@kba/style-metrics';
import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { formatTable } from '../format-table.js';
import { choiceOption, parseCount, parseList, parseWhole } from '../options.js';
import { writeOutput } from '../output.js';
import type { ModelFlags } from '../score/models.js';
import { COPY, type OutputFlags, readOutputs, withOutputFlags } from '../score/read-outputs.js';

interface ScoreFlags extends OutputFlags, ModelFlags, CompareOptions {
  readonly metrics?: string[];
  readonly tokenize: TokenizerName;
  readonly lowercase?: boolean;
  readonly json?: boolean;
  readonly sentences?: boolean;
  readonly html?: string;
}

const warn = (message: string): void => void process.stderr.write(`warning: ${message}\n`);

/** Each metric has the first output's result, and under `systems` everyone's. */
function toJson({ results, systems }: Comparison, withSentences = false): string {
  const entries = Object.entries(results).map(([name, all]) => {
    const own = all.map(({ sentences, ...result }) => ({ ...result, ...(withSentences && { sentences }) }));
    return [name, { ...own[0], systems: Object.fromEntries(own.map((result, i) => [systems[i].name, result])) }];
  });
  return `${JSON.stringify(Object.fromEntries(entries))}\n`;
}

function toText(
  { results, systems, sources, baseline }: Comparison,
  rows: readonly { label: string; cells: Cell[] }[],
): string {
  const isSampled = rows[0].cells[0].interval !== undefined;
  const textOf = ({ score, interval, differs }: Cell): string[] => [
    score + (differs ? '*' : ' '),
    interval ? `(${interval})` : '',
  ];
  const header = ['', ...systems.flatMap(({ name }) => [`${name} `, ''])];
  const table = formatTable([header, ...rows.map(({ label, cells }) => [label, ...cells.flatMap(textOf)])]);
  const notes = isSampled ? ` Ranges are 95% intervals, and * is a difference from ${baseline} at p < 0.05.` : '';
  const signatures = Object.values(results).map(([{ signature }]) => `${signature}\n`);
  return `${table}\n${sources.length.toLocaleString('en-US')} sentences.${notes}\n${signatures.join('')}`;
}

async function score(flags: ScoreFlags): Promise<void> {
  const read = await readOutputs(flags);
  const [
    { comparisonTable, metricsNamed, renderScoreReport },
    { compareSystems },
    { createRewriter },
    { readModels },
    { checkWritable },
  ] = await Promise.all([
    import('@kba/pipeline'),
    import('@kba/style-metrics'),
    import('@kba/rewriter'),
    import('../score/models.js'),
    import('@kba/corpus/node'),
  ]);
  const [named, hasReferences] = [flags.metrics?.map((name) => name.toLowerCase()), read.references !== undefined];
  if (named?.includes('style') && !flags.classifier && !flags.expert)
    throw new UsageError('style needs --classifier, or --expert and --lay to train one on.');
  if (named?.includes('perplexity') && !flags.lm && !flags.lmCorpus)
    throw new UsageError('perplexity needs --lm, or --lm-corpus to train one on.');
  if (flags.html) await checkWritable(flags.html);
  const { check } = await createRewriter();
  const { tokenize, lowercase, to, baseline = COPY } = flags;
  const metrics = metricsNamed(named, {
    tokenize,
    lowercase,
    to,
    check,
    hasReferences,
    ...(await readModels(flags, warn)),
  });
  const lacking = Object.entries(metrics).find(([, { needsReferences }]) => needsReferences && !hasReferences);
  if (lacking) throw new UsageError(`${lacking[0]} needs references. Give --refs, or leave it out.`);
  const outputs = { ...read, systems: [...read.systems, { name: COPY, outputs: read.sources }] };
  const comparison = { ...outputs, baseline, results: compareSystems(outputs, metrics, { ...flags, baseline }) };
  for (const all of Object.values(comparison.results)) {
    for (const [i, { warning }] of all.entries()) if (warning) warn(`${outputs.systems[i].name}: ${warning}`);
  }
  if (flags.html) await writeOutput(flags.html, renderScoreReport(comparison, metrics, check));
  await writeOutput(
    undefined,
    flags.json ? toJson(comparison, flags.sentences) : toText(comparison, comparisonTable(comparison)),
  );
}

/** `kba score`. */
export function scoreCommand(): Command {
  return withOutputFlags(new Command('score').description("score some systems' rewrites, beside the source unchanged"))
    .option(
      '--metrics <list>',
      'of sari, sari-xu, sari-huggingface, bleu, self-bleu, chrf, chrf++, ter, meteor, fkgl, length, copies, facts, style and perplexity (default: the usual ones)',
      parseList,
    )
    .option('--json', 'print {"sari": {"score", "signature", …}, …}')
    .option('--sentences', "with --json, add each sentence's score")
    .option('--html <file>', 'also write a page with plots and the worst sentences')
    .option('--baseline <name>', 'the system that the others are tested against (default: copy)')
    .addOption(choiceOption('--test <test>', 'the paired significance test', ['randomization', 'bootstrap']))
    .option('--samples <n>', 'resamples for intervals and tests; 0 leaves them out (default: 1000)', parseWhole)
    .option('--seed <n>', 'decides the resamples and the classifier (default: 0)', parseWhole)
    .addOption(choiceOption('--tokenize <name>', 'for BLEU and METEOR', ['13a', 'intl', 'char', 'none']))
    .option('--lowercase', 'for BLEU and chrF')
    .option('--synonyms <file>', 'for METEOR: words of one meaning on each line')
    .option('--expert <file>', 'expert sentences to train the style classifier on')
    .option('--lay <file>', 'lay sentences to train it on')
    .option('--save-classifier <file>', 'store that classifier')
    .option('--classifier <file>', 'a stored classifier')
    .option('--lm-corpus <files...>', 'sentences to train the language model on')
    .option('--order <n>', 'its order (default: 5)', parseCount)
    .option('--save-lm <file>', 'store that model as ARPA')
    .option('--lm <file>', 'a language model in ARPA format')
    .addHelpText(
      'after',
      '\nExample:\n  kba score --source expert.txt --output mine.txt theirs.txt --refs lay.txt --html scores.html',
    )
    .action(score);
}
