import { checkWritable } from '@kba/corpus/node';
import type { Agreement, IndexPair, MineOptions, Miner, Pair } from '@kba/margin-miner';
import iconv from 'iconv-lite';
import { UsageError } from '../failure.js';
import { writeOutput } from '../output.js';
import { createProgressDisplay, type ProgressDisplay } from '../progress.js';
import { findNeighbours } from './find-neighbours.js';
import { checkMineFlags, type MineFlags } from './flags.js';
import { encodingOf, filledLength, readGold, readSide, type Side } from './read-sides.js';

const count = (value: number): string => value.toLocaleString('en-US');
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
// A float32 cosine has no more digits than this.
const rounded = (value: number): number => (Number.isFinite(value) ? Number(value.toPrecision(8)) : Number.NaN);

function describe({ threshold, pairs, precision, recall, f1 }: Agreement): string {
  return `${Number(threshold.toFixed(4))}: F1 ${f1.toFixed(3)}, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, ${count(pairs)} pairs.`;
}

async function choosePairs(
  miner: Miner,
  sides: readonly Side[],
  gold: IndexPair[] | undefined,
  flags: MineFlags,
  display: ProgressDisplay,
): Promise<Pair[]> {
  const { margin, retrieval, maxLengthRatio } = flags;
  const options: MineOptions = {
    margin,
    retrieval: retrieval === 'fwd' ? 'forward' : retrieval === 'bwd' ? 'backward' : retrieval,
    dropSimilar: flags.dropSimilar ?? (flags.dropIdentical ? 1 : undefined),
    maxLengthRatio,
  };
  const isLaserScript = flags.srcLang !== undefined && flags.srcEmbeddings !== undefined;
  let threshold = flags.threshold ?? (margin === 'ratio' && !isLaserScript ? miner.threshold : 0);
  if (gold) {
    const tuning = await miner.tune(gold, options);
    display.log(`${flags.threshold === undefined ? 'Default' : 'Given'} threshold ${describe(tuning.at(threshold))}`);
    display.log(`Best threshold ${describe(tuning)}`);
    threshold = flags.threshold ?? tuning.threshold;
  }
  const pairs = await miner.mine({ ...options, threshold });
  const [sources, targets] = sides.map(({ sentences }) => sentences);
  const together = pairs.filter(
    ({ sourceIndex, targetIndex }) => sources[sourceIndex].doc === targets[targetIndex].doc,
  );
  const hasDocuments =
    pairs.length > 0 && [sources, targets].every((side) => side.every(({ text, doc }) => doc || !text));
  const share = hasDocuments ? `, ${percent(together.length / pairs.length)} within one document` : '';
  display.log(
    `${count(pairs.length)} ${pairs.length === 1 ? 'pair' : 'pairs'} with a margin above ${Number(threshold.toFixed(4))}${share}.`,
  );
  return pairs;
}

/** The lines to score: as many on each side, but for blank ones at the end. */
function alignedPairs([source, target]: readonly Side[]): IndexPair[] {
  const length = Math.min(source.sentences.length, target.sentences.length);
  if ([source, target].every(({ sentences }) => filledLength(sentences) <= length))
    return Array.from({ length }, (_, i) => [i, i]);
  const counts = `${source.file} has ${source.sentences.length} lines, but ${target.file} has ${target.sentences.length}.`;
  throw new UsageError(`${counts} --mode score needs one target line for each source line.`);
}

function lineOf(
  pair: Pair | undefined,
  index: number,
  [{ sentences: sources }, { sentences: targets }]: readonly Side[],
  flags: MineFlags,
): string {
  if (flags.format === 'tsv')
    return pair && flags.mode !== 'search'
      ? `${rounded(pair.margin)}\t${pair.source}\t${pair.target}`
      : (pair?.target ?? '');
  const [source, target] = [sources[pair?.sourceIndex ?? index], pair && targets[pair.targetIndex]];
  return JSON.stringify({
    margin: pair ? rounded(pair.margin) : null,
    cosine: pair ? rounded(pair.cosine) : null,
    sourceLine: source.line,
    targetLine: target?.line ?? null,
    source: source.text,
    target: target?.text ?? null,
  });
}

/** Does the work of `kba mine`. */
export async function mine(sourceFile: string, targetFile: string, flags: MineFlags): Promise<void> {
  checkMineFlags([sourceFile, targetFile], flags);
  const display = createProgressDisplay(process.stderr);
  const sides = [
    await readSide(sourceFile, flags.srcEmbeddings, flags),
    await readSide(targetFile, flags.trgEmbeddings, flags),
  ];
  for (const { file, sentences } of sides) {
    const distinct = new Set(sentences.flatMap(({ text }) => text || [])).size;
    if (distinct === 0) display.log(`warning: ${file} has no sentences.`);
    else if (flags.verbose)
      display.log(`${file}: ${count(sentences.length)} lines, ${count(distinct)} distinct sentences.`);
  }
  const gold = flags.gold === undefined ? undefined : await readGold(flags.gold, sides);
  const aligned = flags.mode === 'score' ? alignedPairs(sides) : undefined;
  await checkWritable(flags.output ?? '-');

  const miner = await findNeighbours(sides, flags, display);
  const { margin } = flags;
  const modes = {
    mine: () => choosePairs(miner, sides, gold, flags, display),
    score: () => miner.score({ margin, pairs: aligned }),
    search: () => miner.search({ margin }),
  };
  const pairs = await modes[flags.mode]();
  const targets = sides[1].sentences;
  if (flags.mode === 'search' && pairs.length === targets.length && pairs.length > 0) {
    const errors = pairs.filter((pair, i) => (pair?.target ?? '') !== targets[i].text).length;
    display.log(
      `If the files are aligned, ${count(errors)} of ${count(pairs.length)} lines (${percent(errors / pairs.length)}) found another target.`,
    );
  }
  display.clear();
  const [text, encoding] = [pairs.map((pair, i) => `${lineOf(pair, i, sides, flags)}\n`).join(''), encodingOf(flags)];
  await writeOutput(flags.output, encoding && flags.format === 'tsv' ? iconv.encode(text, encoding) : text);
}
