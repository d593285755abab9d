import { readText, streamLines } from '@kba/corpus/node';
import { createRewriter } from '@kba/rewriter';
import { canReread } from '../can-reread.js';
import { UsageError } from '../failure.js';
import { type GlossaryFlags, readGlossaryFlags } from '../glossary-flags.js';
import { columnAt } from '../options.js';
import { writeOutput } from '../output.js';
import { type Checked, countProblems, listProblems } from './show-problems.js';

/** The flags of `kba check`. */
export interface CheckFlags extends GlossaryFlags {
  readonly lines?: boolean;
  readonly column?: readonly string[];
  readonly format: 'text' | 'jsonl';
  readonly output?: string;
}

type Compared = Omit<Checked, 'problems'>;

/** Lines that are checked together. Within them, errors are listed before notes. */
const BATCH = 4096;

/** The lines of two files side by side, some at a time. An editor may leave blank lines at the end of one. */
async function* inStep(files: readonly string[], { column }: CheckFlags): AsyncGenerator<Compared[]> {
  const sides = files.map((file, i) => ({
    batches: streamLines(file, { column: columnAt(column, i), names: [i === 0 ? 'input' : 'output'] }),
    waiting: [] as string[],
    count: 0,
  }));
  let [line, isUneven] = [0, false];
  for (;;) {
    for (const side of sides) {
      while (side.waiting.length < BATCH) {
        const { done, value } = await side.batches.next();
        if (done) break;
        [side.waiting, side.count] = [side.waiting.concat(value), side.count + value.length];
      }
    }
    const [sources, outputs] = sides.map(({ waiting }) => waiting.splice(0, BATCH));
    if (sources.length + outputs.length === 0) break;
    isUneven ||= [...sources.slice(outputs.length), ...outputs.slice(sources.length)].some((text) => text.trim());
    if (!isUneven)
      yield sources.slice(0, outputs.length).map((source, i) => ({ line: ++line, source, output: outputs[i] }));
  }
  if (!isUneven) return;
  const counts = `${files[0]} has ${sides[0].count} lines, but ${files[1]} has ${sides[1].count}.`;
  throw new UsageError(`${counts} Give one output line for each source line, or leave out --lines.`);
}

/** Does the work of `kba check`. */
export async function check(sourceFile: string, outputFile: string, flags: CheckFlags): Promise<void> {
  if (sourceFile === '-' && outputFile === '-') throw new UsageError('Only one of the two can be standard input.');
  const [files, byLines] = [[sourceFile, outputFile], flags.lines || flags.column !== undefined];
  // Lines that are out of step would all look wrong, so they are counted first where that can be done.
  if (byLines && files.every(canReread)) for await (const _ of inStep(files, flags));
  const batches: AsyncIterable<Compared[]> | Compared[][] = byLines
    ? inStep(files, flags)
    : [[{ source: await readText(sourceFile), output: await readText(outputFile) }]];
  const rewriter = await createRewriter(await readGlossaryFlags(flags));
  const counts = { error: 0, note: 0 };
  const asJson = ({ line, problems }: Checked): string => `${JSON.stringify({ line, problems })}\n`;
  async function* report(): AsyncGenerator<string> {
    for await (const batch of batches) {
      const results = batch.map((one) => ({ ...one, problems: rewriter.check(one.source, one.output) }));
      for (const { severity } of results.flatMap(({ problems }) => problems)) counts[severity]++;
      if (counts.error > 0) process.exitCode = 1;
      yield flags.format === 'jsonl' ? results.map(asJson).join('') : listProblems(results);
    }
    if (flags.format === 'text') yield countProblems(counts);
  }
  await writeOutput(flags.output, report());
}
