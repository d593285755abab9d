import { text as joined } from 'node:stream/consumers';
import { encodeLike, splitLines } from '@kba/corpus';
import { checkWritable, readDocument, streamLines } from '@kba/corpus/node';
import { createRewriter, type Rewrite, type RewriteOptions, type RewriterOptions } from '@kba/rewriter';
import { UsageError } from '../failure.js';
import { type GlossaryFlags, readGlossaryFlags } from '../glossary-flags.js';
import { writeOutput } from '../output.js';
import { createProgressDisplay } from '../progress.js';
import { listChanges, locator, REVIEW } from '../show-changes.js';

/** The flags of `kba rewrite`. */
export interface RewriteFlags
  extends RewriteOptions,
    GlossaryFlags,
    Pick<RewriterOptions, 'device' | 'deviceId' | 'threads'> {
  readonly text?: string;
  readonly model: string;
  readonly lines?: boolean;
  readonly column?: string;
  readonly format: 'text' | 'jsonl' | 'changes';
  readonly output?: string;
}

/** Reads the first batch now, so that a file that cannot be read fails before a model loads. */
async function started<Batch>(batches: AsyncGenerator<Batch>): Promise<AsyncIterable<Batch>> {
  const first = await batches.next();
  return (async function* (): AsyncGenerator<Batch> {
    if (!first.done) yield first.value;
    yield* batches;
  })();
}

function printWarnings(rewrites: readonly Rewrite[], linesBefore: number): void {
  for (const [index, { input, warnings }] of rewrites.entries()) {
    const locate = locator(input);
    for (const { start, message } of warnings) {
      const { line, column } = locate(start);
      process.stderr.write(`warning: line ${linesBefore + index + line}, column ${column}: ${message}\n`);
    }
  }
}

/** The output for each batch of rewrites as it comes. A list of changes follows the whole text, so it waits for that. */
async function* render(
  batches: AsyncIterable<Rewrite[]>,
  format: RewriteFlags['format'],
  ending: string,
): AsyncGenerator<string> {
  const held: Rewrite[][] = [];
  const textOf = (rewrites: readonly Rewrite[]): string => rewrites.map(({ output }) => output + ending).join('');
  let lines = 0;
  for await (const rewrites of batches) {
    if (format === 'changes') held.push(rewrites);
    else
      yield format === 'text' ? textOf(rewrites) : rewrites.map((rewrite) => `${JSON.stringify(rewrite)}\n`).join('');
    if (format === 'text') printWarnings(rewrites, lines);
    lines += rewrites.length;
  }
  if (format !== 'changes') return;
  const all = held.flat();
  yield `${textOf(all).trimEnd()}\n\n${listChanges(all)}\n${REVIEW}\n`;
  printWarnings(all, 0);
}

/** Does the work of `kba rewrite`. */
export async function rewrite(file: string | undefined, flags: RewriteFlags): Promise<void> {
  if (file !== undefined && flags.text !== undefined) throw new UsageError('Give a file or --text, not both.');
  if (file === undefined && flags.text === undefined && process.stdin.isTTY) {
    throw new UsageError('There is nothing to rewrite. Give a file or --text, or pipe the text in.');
  }
  const byLines = flags.lines || flags.column !== undefined;
  const { text, bytes } = flags.text === undefined && !byLines ? await readDocument(file ?? '-') : { text: flags.text };
  const batches =
    text === undefined ? await started(streamLines(file ?? '-', flags)) : [byLines ? splitLines(text) : [text]];
  await checkWritable(flags.output ?? '-');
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
  async function* rewritten(): AsyncGenerator<Rewrite[]> {
    for await (const texts of batches) {
      const rewrites = await rewriter.rewriteAll(texts, {
        ...flags,
        onProgress: (progress) => display.update('Rewriting', { ...progress, unit: 'sentences' }),
      });
      display.clear();
      yield rewrites;
    }
  }
  // A document keeps its last byte, whatever it is. A line or an argument has no ending of its own.
  const output = render(rewritten(), flags.format, bytes ? '' : '\n');
  // A document keeps its encoding in a file. Standard output is always UTF-8, with the mark if the input had that.
  const keepsEncoding = bytes && flags.format === 'text' && ((flags.output ?? '-') !== '-' || bytes[0] === 0xef);
  try {
    await writeOutput(flags.output, keepsEncoding ? encodeLike(bytes, await joined(output)) : output);
  } finally {
    await rewriter.dispose();
  }
}
