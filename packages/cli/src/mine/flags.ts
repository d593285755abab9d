import type { Margin, Retrieval } from '@kba/margin-miner';
import { type Command, Option } from 'commander';
import { type EmbedderFlags, embedderOption } from '../embedder-flags.js';
import { UsageError } from '../failure.js';
import {
  choiceOption,
  columnsOption,
  deviceIdOption,
  deviceOption,
  outputOption,
  parseCount,
  parseNumber,
  parseSize,
  threadsOption,
} from '../options.js';

/** The flags of `kba mine`. */
export interface MineFlags extends EmbedderFlags {
  readonly mode: 'mine' | 'score' | 'search';
  readonly srcEmbeddings?: string;
  readonly trgEmbeddings?: string;
  readonly dim?: number;
  readonly fp16?: boolean;
  readonly neighborhood: number;
  readonly margin: Margin;
  readonly retrieval: Retrieval | 'fwd' | 'bwd';
  readonly threshold?: number;
  readonly gold?: string;
  readonly dropIdentical?: boolean;
  readonly dropSimilar?: number;
  readonly maxLengthRatio?: number;
  readonly withinDocuments?: boolean;
  readonly column?: readonly string[];
  readonly index: 'exact' | 'approximate';
  readonly probes?: number;
  readonly cache?: string;
  readonly memory?: number;
  readonly workDir?: string;
  readonly redis?: string;
  readonly queue?: string;
  readonly format: 'tsv' | 'jsonl';
  readonly output?: string;
  readonly srcLang?: string;
  readonly encoding?: string;
  readonly gpu?: boolean;
  readonly verbose?: boolean;
}

/** Adds the {@link MineFlags} to a command. */
export function withMineFlags(command: Command): Command {
  return command
    .addOption(
      choiceOption('--mode <mode>', "score rates aligned lines; search gives each source's best target", [
        'mine',
        'score',
        'search',
      ]),
    )
    .addOption(choiceOption('--format <format>', 'jsonl adds the cosine and the line numbers', ['tsv', 'jsonl']))
    .addOption(columnsOption('the source and the target'))
    .addOption(outputOption())
    .optionsGroup('Vectors:')
    .addOption(embedderOption().conflicts('srcEmbeddings'))
    .option('--src-embeddings <file>', "the source's vectors, a row for each line: .npy, or raw as LASER writes them")
    .option('--trg-embeddings <file>', "the target's vectors")
    .option('--dim <n>', 'values in a row of a raw file (default: 1024)', parseCount)
    .option('--fp16', 'raw files hold float16, not float32')
    .optionsGroup('Pairs:')
    .option('-k, --neighborhood <n>', 'the neighbours that a margin compares with', parseCount, 4)
    .addOption(choiceOption('--margin <margin>', 'absolute is the plain cosine', ['ratio', 'distance', 'absolute']))
    .addOption(
      choiceOption('--retrieval <strategy>', 'max and intersect use each sentence once', [
        'max',
        'intersect',
        'forward',
        'backward',
        'fwd',
        'bwd',
      ]),
    )
    .option(
      '--threshold <x>',
      "keep margins above this (default: the embedder's own, or 1.06; 0 for other margins)",
      parseNumber,
    )
    .option('--gold <file>', 'line numbers of true pairs: report precision, recall and F1, and choose the threshold')
    .option('--drop-identical', 'drop pairs that differ only in case, spacing and punctuation')
    .option('--drop-similar <share>', 'drop pairs that share this much of their text, such as 0.9', parseNumber)
    .option(
      '--max-length-ratio <x>',
      'pair no sentence with one that is more than this many times as long',
      parseNumber,
    )
    .option('--within-documents', 'compare only sentences with the same value in the doc column')
    .optionsGroup('Search:')
    .addOption(
      choiceOption('--index <index>', 'approximate is several times faster on large corpora', ['exact', 'approximate']),
    )
    .option('--probes <n>', 'cells of the index for each sentence; more is slower and finds more', parseCount)
    .addOption(
      new Option('--cache <dir>', 'keep the neighbours here, so that a new threshold or strategy is quick').conflicts(
        'withinDocuments',
      ),
    )
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption())
    .optionsGroup('In blocks, for corpora larger than memory (a rerun resumes):')
    .option('--memory <size>', 'stay under this, such as 4GB (default: 2GB)', parseSize)
    .option(
      '--work-dir <dir>',
      'keep the blocks here (default: beside the output until it is written; with --redis, .)',
    )
    .option('--redis <url>', 'have kba worker do the jobs, over a --work-dir that all machines share')
    .option('--queue <name>', 'the queue in Redis (default: kba-mining)')
    .optionsGroup("For scripts written for LASER's mine_bitexts.py:")
    .option('--src-lang <id>', "with vector files, makes the default threshold LASER's 0")
    .option('--trg-lang <id>', 'has no effect')
    .option('--unify', 'has no effect: repeated sentences are always merged')
    .option('--encoding <name>', 'of the texts and the output (default: detected, and UTF-8)')
    .addOption(new Option('--gpu', 'the same as --device cuda').implies({ device: 'cuda' }))
    .option('--verbose', 'also say what was read');
}

/** Whether the flags ask for mining in blocks. */
export const asksForBlocks = ({ memory, workDir, redis }: MineFlags): boolean =>
  (memory ?? workDir ?? redis) !== undefined;

/** Whether mining in blocks can do all that the flags ask for. */
export const suitsBlocks = (flags: MineFlags): boolean =>
  !flags.withinDocuments && flags.cache === undefined && flags.srcEmbeddings !== '-' && flags.trgEmbeddings !== '-';

/** Refuses flags that do not go together, before any work is done. */
export function checkMineFlags(files: readonly string[], flags: MineFlags): void {
  const { srcEmbeddings, trgEmbeddings, dropSimilar = 1, maxLengthRatio = 1, mode } = flags;
  const problems = {
    'Only one file can be standard input.':
      [...files, srcEmbeddings, trgEmbeddings, flags.gold].filter((file) => file === '-').length > 1,
    'Give both --src-embeddings and --trg-embeddings, or neither.': !srcEmbeddings !== !trgEmbeddings,
    '--dim and --fp16 describe vector files. Give --src-embeddings and --trg-embeddings too.':
      !srcEmbeddings && (flags.dim || flags.fp16),
    '--probes is for the approximate index. Add --index approximate.': flags.probes && flags.index === 'exact',
    '--queue is for Redis. Add --redis.': flags.queue && !flags.redis,
    '--memory, --work-dir and --redis do not go with --within-documents, --cache or vectors on standard input.':
      asksForBlocks(flags) && !suitsBlocks(flags),
    'The approximate index and mining in blocks search on the CPU. Leave out --device cuda.':
      flags.device === 'cuda' && srcEmbeddings && (asksForBlocks(flags) || flags.index === 'approximate'),
    '--drop-similar must be above 0 and at most 1.': dropSimilar <= 0 || dropSimilar > 1,
    '--max-length-ratio must be at least 1.': maxLengthRatio < 1,
    [`--mode ${mode} gives a line for each source, so --gold and the filters do not apply. Leave them out.`]:
      mode !== 'mine' && (flags.gold || flags.dropIdentical || flags.dropSimilar || flags.maxLengthRatio),
  };
  const problem = Object.entries(problems).find(([, applies]) => applies);
  if (problem) throw new UsageError(problem[0]);
}
