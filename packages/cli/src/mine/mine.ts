import { checkWritable } from '@kba/corpus/node';
import type { IndexPair, MineOptions, Miner, Pair } from '@kba/margin-miner';
import iconv from 'iconv-lite';
import { UsageError } from '../failure.js';
import { writeOutput } from '../output.js';
import { createProgressDisplay, type ProgressDisplay } from '../progress.js';
import { count, describeAgreement, percent } from './describe.js';
import { findNeighbours } from './find-neighbours.js';
import { checkMineFlags, type MineFlags } from './flags.js';
import { needsBlocks, withBlockMiner } from './mine-in-blocks.js';
import { readGold } from './read-gold.js';
import { encodingOf, filledLength, readSide, type Side } from './read-sides.js';

// A float32 cosine has no more digits than this.
const rounded = (value: number): number => (Number.isFinite(value) ? Number(value.toPrecision(8)) : Number.NaN);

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
    display.log(
      `${flags.threshold === undefined ? 'Default' : 'Given'} threshold ${describeAgreement(tuning.at(threshold))}`,
    );
    display.log(`Best threshold ${describeAgreement(tuning)}`);
    threshold = flags.threshold ?? tuning.threshold;
  }
  const pairs = await miner.mine({ ...options, threshold });
  const [from, to] = sides.map(({ docs }) => docs);
  const together = from && to && pairs.filter(({ sourceIndex, targetIndex }) => from[sourceIndex] === to[targetIndex]);
  const share = together && pairs.length > 0 ? `, ${percent(together.length / pairs.length)} within one document` : '';
  display.log(
    `${count(pairs.length)} ${pairs.length === 1 ? 'pair' : 'pairs'} with a margin above ${Number(threshold.toFixed(4))}${share}.`,
  );
  return pairs;
}

/** The lines to score: as many on each side, but for blank ones at the end. */
function alignedPairs([source, target]: readonly Side[]): IndexPair[] {
  const length = Math.min(source.length, target.length);
  if ([source, target].every((side) => filledLength(side) <= length)) return Array.from({ length }, (_, i) => [i, i]);
  const counts = `${source.file} has ${source.length} lines, but ${target.file} has ${target.length}.`;
  throw new UsageError(`${counts} --mode score needs one target line for each source line.`);
}

function lineOf(pair: Pair | undefined, index: number, [sources, targets]: readonly Side[], flags: MineFlags): string {
  if (flags.format === 'tsv')
    return pair && flags.mode !== 'search'
      ? `${rounded(pair.margin)}\t${pair.source}\t${pair.target}`
      : (pair?.target ?? '');
  return JSON.stringify({
    margin: pair ? rounded(pair.margin) : null,
    cosine: pair ? rounded(pair.cosine) : null,
    sourceLine: sources.lineAt(pair?.sourceIndex ?? index),
    targetLine: pair ? targets.lineAt(pair.targetIndex) : null,
    source: pair?.source ?? sources.textAt(index),
    target: pair?.target ?? null,
  });
}

/** Checks what can be checked of the sides, and gives the rest of the work, for when their neighbours are known. */
async function prepare(
  sides: readonly Side[],
  flags: MineFlags,
  display: ProgressDisplay,
): Promise<(miner: Miner) => Promise<void>> {
  for (const side of sides) if (filledLength(side) === 0) display.log(`warning: ${side.file} has no sentences.`);
  const gold = flags.gold === undefined ? undefined : await readGold(flags.gold, sides);
  const aligned = flags.mode === 'score' ? alignedPairs(sides) : undefined;
  return async (miner) => {
    const { margin } = flags;
    const modes = {
      mine: () => choosePairs(miner, sides, gold, flags, display),
      score: () => miner.score({ margin, pairs: aligned }),
      search: () => miner.search({ margin }),
    };
    const pairs = await modes[flags.mode]();
    if (flags.mode === 'search' && pairs.length === sides[1].length && pairs.length > 0) {
      const errors = pairs.filter((pair, i) => (pair?.target ?? '') !== sides[1].textAt(i)).length;
      display.log(
        `If the files are aligned, ${count(errors)} of ${count(pairs.length)} lines (${percent(errors / pairs.length)}) found another target.`,
      );
    }
    display.clear();
    function* lines(): Generator<string> {
      for (const [i, pair] of pairs.entries()) yield `${lineOf(pair, i, sides, flags)}\n`;
    }
    const encoding = flags.format === 'tsv' ? encodingOf(flags) : undefined;
    await writeOutput(flags.output, encoding ? iconv.encode([...lines()].join(''), encoding) : lines());
  };
}

/** Does the work of `kba mine`. */
export async function mine(sourceFile: string, targetFile: string, flags: MineFlags): Promise<void> {
  checkMineFlags([sourceFile, targetFile], flags);
  const display = createProgressDisplay(process.stderr);
  await checkWritable(flags.output ?? '-');
  if (needsBlocks(flags)) {
    return withBlockMiner([sourceFile, targetFile], flags, display, async (miner, sides) =>
      (await prepare(sides, flags, display))(miner),
    );
  }
  const sides = [await readSide(sourceFile, 0, flags), await readSide(targetFile, 1, flags)];
  for (const { file, sentences } of flags.verbose ? sides : []) {
    const distinct = new Set(sentences.flatMap(({ text }) => text || [])).size;
    display.log(`${file}: ${count(sentences.length)} lines, ${count(distinct)} distinct sentences.`);
  }
  const finish = await prepare(sides, flags, display);
  await finish(await findNeighbours(sides, flags, display));
}
