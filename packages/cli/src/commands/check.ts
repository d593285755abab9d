import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { type GlossaryFlags, readGlossaryFlags, withGlossaryFlags } from '../glossary-flags.js';
import { choiceOption, outputOption } from '../options.js';
import { writeOutput } from '../output.js';
import { type Checked, listProblems } from '../show-problems.js';

interface CheckFlags extends GlossaryFlags {
  readonly lines?: boolean;
  readonly format: 'text' | 'jsonl';
  readonly output?: string;
}

async function check(sourceFile: string, outputFile: string, flags: CheckFlags): Promise<void> {
  if (sourceFile === '-' && outputFile === '-') throw new UsageError('Only one of the two can be standard input.');
  const [{ splitLines }, { readText }, { createRewriter }] = await Promise.all([
    import('@kba/corpus'),
    import('@kba/corpus/node'),
    import('@kba/rewriter'),
  ]);
  const texts = [await readText(sourceFile), await readText(outputFile)];
  const [sources, outputs] = texts.map((text) => (flags.lines ? splitLines(text) : [text]));
  // An editor may leave blank lines at the end of one file.
  const [wanted, given] = [sources, outputs].map((lines) => lines.findLastIndex((line) => line.trim()) + 1);
  if (flags.lines && (wanted > outputs.length || given > sources.length)) {
    const counts = `${sourceFile} has ${sources.length} lines, but ${outputFile} has ${outputs.length}.`;
    throw new UsageError(`${counts} Give one output line for each source line, or leave out --lines.`);
  }
  const rewriter = await createRewriter(await readGlossaryFlags(flags));
  const results = sources.slice(0, outputs.length).map(
    (source, i): Checked => ({
      line: flags.lines ? i + 1 : undefined,
      source,
      output: outputs[i],
      problems: rewriter.check(source, outputs[i]),
    }),
  );
  const asJson = ({ line, problems }: Checked): string => `${JSON.stringify({ line, problems })}\n`;
  if (results.some(({ problems }) => problems.some(({ severity }) => severity === 'error'))) process.exitCode = 1;
  await writeOutput(flags.output, flags.format === 'jsonl' ? results.map(asJson).join('') : listProblems(results));
}

/** `kba check`. */
export function checkCommand(): Command {
  const command = new Command('check')
    .description('list the facts that a rewrite changed; exit with 1 if any is an error')
    .argument('<source>', 'the original text; - reads standard input')
    .argument('<output>', 'its rewrite, from any tool or person')
    .option('--lines', 'compare the files line by line')
    .addOption(choiceOption('--format <format>', 'jsonl gives each problem with its offsets', ['text', 'jsonl']))
    .addOption(outputOption());
  return withGlossaryFlags(command).addHelpText('after', '\nExample:\n  kba check note.txt plain.txt').action(check);
}
