import type { Rewrite, RewriteOptions, RewriterOptions } from '@kba/rewriter';
import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { type GlossaryFlags, readGlossaryFlags, withGlossaryFlags } from '../glossary-flags.js';
import { choiceOption, deviceIdOption, deviceOption, outputOption, threadsOption } from '../options.js';
import { writeOutput } from '../output.js';
import { createProgressDisplay } from '../progress.js';
import { listChanges, locator } from '../show-changes.js';

interface RewriteFlags extends RewriteOptions, GlossaryFlags, Pick<RewriterOptions, 'device' | 'deviceId' | 'threads'> {
  readonly text?: string;
  readonly model: string;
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
  const [{ encodeLike, splitLines }, { readDocument }, { createRewriter }] = await Promise.all([
    import('@kba/corpus'),
    import('@kba/corpus/node'),
    import('@kba/rewriter'),
  ]);
  const { text: input, bytes } = flags.text === undefined ? await readDocument(file ?? '-') : { text: flags.text };
  const display = createProgressDisplay(process.stderr);
  const rewriter = await createRewriter({
    model: flags.model,
    device: flags.device,
    deviceId: flags.deviceId,
    threads: flags.threads,
    onLoadProgress: (progress) =>
      progress.phase === 'download'
        ? display.download(progress)
        : display.log('Building the medical model from FLAN-T5, which is a 1 GB download. This is done once.'),
    ...(await readGlossaryFlags(flags)),
  });
  if (rewriter.device) display.log(`Running on ${rewriter.device.name} (${rewriter.device.reason}). ${REVIEW}`);
  const rewrites = await rewriter
    .rewriteAll(flags.lines ? splitLines(input) : [input], {
      ...flags,
      onProgress: (progress) => display.update('Rewriting', { ...progress, unit: 'sentences' }),
    })
    .finally(() => rewriter.dispose());
  if (rewriter.device) display.clear();
  // A document keeps its encoding in a file. Standard output is always UTF-8, with the mark if the input had that.
  const keepsEncoding =
    bytes && flags.format === 'text' && !flags.lines && ((flags.output ?? '-') !== '-' || bytes[0] === 0xef);
  const result = render(rewrites, flags);
  await writeOutput(flags.output, keepsEncoding ? encodeLike(bytes, result) : result);
  if (flags.format !== 'jsonl') printWarnings(rewrites);
}

/** `kba rewrite`. */
export function rewriteCommand(): Command {
  const command = new Command('rewrite')
    .description('rewrite a document in lay or expert language')
    .argument('[file]', 'a text file; - or nothing reads standard input')
    .option('--text <text>', 'rewrite this text instead of a file')
    .addOption(choiceOption('--to <style>', 'the style to write', ['lay', 'expert']))
    .option('--model <model>', 'glossary, medical, or the folder or hub id of a trained model', 'glossary')
    .addOption(
      choiceOption('--terms <how>', 'auto replaces terms, but explains a diagnosis or procedure', [
        'auto',
        'replace',
        'explain',
      ]),
    )
    .option('--lines', 'each line stands alone and gives one output line')
    .addOption(
      choiceOption('--format <format>', 'changes is the text and a list of the edits', ['text', 'jsonl', 'changes']),
    )
    .addOption(outputOption())
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption());
  return withGlossaryFlags(command)
    .addHelpText('after', `\nExample:\n  kba rewrite --text "No dyspnea on 5 mg b.i.d."\n\n${REVIEW}`)
    .action(rewrite);
}
