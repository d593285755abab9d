import type { Rewrite, RewriteOptions, RewriterOptions } from '@kba/rewriter';
import { Command, Option } from 'commander';
import { UsageError } from '../failure.js';
import { deviceOption, threadsOption } from '../options.js';
import { listChanges, locator } from '../show-changes.js';

interface RewriteFlags extends RewriteOptions, Pick<RewriterOptions, 'device' | 'threads'> {
  readonly text?: string;
  readonly model: string;
  readonly graph?: string;
  readonly lines?: boolean;
  readonly format: 'text' | 'jsonl' | 'changes';
  readonly output?: string;
}

const REVIEW = 'A clinician must review a rewrite before it reaches a patient.';

function render(rewrites: readonly Rewrite[], { format, lines, text }: RewriteFlags): string {
  if (format === 'jsonl') return rewrites.map((rewrite) => `${JSON.stringify(rewrite)}\n`).join('');
  // A document keeps its last byte, whatever it is. A line or an argument has no ending of its own.
  const ending = lines || text !== undefined ? '\n' : '';
  const outputs = rewrites.map(({ output }) => output + ending).join('');
  return format === 'text' ? outputs : `${outputs.trimEnd()}\n\n${listChanges(rewrites)}\n${REVIEW}\n`;
}

function printWarnings(rewrites: readonly Rewrite[]): void {
  for (const [index, { input, warnings }] of rewrites.entries()) {
    const locate = locator(input);
    for (const { start, message } of warnings) {
      const { line, column } = locate(start);
      process.stderr.write(`warning: line ${index + line}, column ${column}: ${message}\n`);
    }
  }
}

async function rewrite(file: string | undefined, flags: RewriteFlags): Promise<void> {
  if (file !== undefined && flags.text !== undefined) throw new UsageError('Give a file or --text, not both.');
  if (file === undefined && flags.text === undefined && process.stdin.isTTY) {
    throw new UsageError('There is nothing to rewrite. Give a file or --text, or pipe the text in.');
  }
  const [{ splitLines }, { readText, writeText }, { createRewriter }, { parseGraph }] = await Promise.all([
    import('@kba/corpus'),
    import('@kba/corpus/node'),
    import('@kba/rewriter'),
    import('@kba/umls-graph'),
  ]);
  const input = flags.text ?? (await readText(file ?? '-'));
  const graph = flags.graph === undefined ? undefined : parseGraph(await readText(flags.graph), flags.graph);
  const rewriter = await createRewriter({ ...flags, graph });
  if (rewriter.device)
    process.stderr.write(`Running on ${rewriter.device.name} (${rewriter.device.reason}). ${REVIEW}\n`);
  const rewrites = await rewriter
    .rewriteAll(flags.lines ? splitLines(input) : [input], flags)
    .finally(() => rewriter.dispose());
  if (flags.output === undefined || flags.output === '-') process.stdout.write(render(rewrites, flags));
  else await writeText(flags.output, render(rewrites, flags));
  if (flags.format !== 'jsonl') printWarnings(rewrites);
}

/** `kba rewrite`. */
export function rewriteCommand(): Command {
  const choice = (flag: string, description: string, choices: string[]): Option =>
    new Option(flag, description).choices(choices).default(choices[0]);
  return new Command('rewrite')
    .description('rewrite a document in lay or expert language')
    .argument('[file]', 'a text file; - or nothing reads standard input')
    .option('--text <text>', 'rewrite this text instead of a file')
    .addOption(choice('--to <style>', 'the style to write', ['lay', 'expert']))
    .option('--model <model>', 'glossary, or the folder or hub id of a trained model', 'glossary')
    .option('--graph <file>', 'a term graph whose edges join the glossary')
    .addOption(
      choice('--terms <how>', 'auto replaces terms, but explains a diagnosis or procedure', [
        'auto',
        'replace',
        'explain',
      ]),
    )
    .option('--lines', 'each line stands alone and gives one output line')
    .addOption(choice('--format <format>', 'changes is the text and a list of the edits', ['text', 'jsonl', 'changes']))
    .option('-o, --output <file>', 'write to a file instead of standard output')
    .addOption(deviceOption())
    .addOption(threadsOption())
    .addHelpText('after', `\nExample:\n  kba rewrite --text "No dyspnea on 5 mg b.i.d."\n\n${REVIEW}`)
    .action(rewrite);
}
