import { resolve } from 'node:path';
import { Command } from 'commander';
import { type EmbedderFlags, embedderOption, withEmbedder } from '../embedder-flags.js';
import { UsageError } from '../failure.js';
import { collect, columnOption, deviceIdOption, deviceOption, outputOption, threadsOption } from '../options.js';
import { createProgressDisplay } from '../progress.js';

interface EmbedFlags extends EmbedderFlags {
  readonly output: string;
  readonly fit?: readonly string[];
  readonly column?: string;
  readonly fp16?: boolean;
}

async function embed(file: string, flags: EmbedFlags): Promise<void> {
  if (flags.output === '-')
    throw new UsageError('Vectors are written out of order, so they need a file. Name one with -o.');
  const [{ checkWritable, readSentences }, { embedToFile }] = await Promise.all([
    import('@kba/corpus/node'),
    import('@kba/margin-miner/node'),
  ]);
  const read = async (path: string): Promise<string[]> =>
    (await readSentences(path, { keepBlank: true, column: flags.column })).map(({ text }) => text);
  const others = (flags.fit ?? []).filter((path) => resolve(path) !== resolve(file));
  const corpora = await Promise.all([file, ...others].map(read));
  if (!corpora[0].some(Boolean)) throw new UsageError(`${file} has no sentences. Give one on each line.`);
  await checkWritable(flags.output);
  const display = createProgressDisplay(process.stderr);
  await withEmbedder(flags, display, async (unfitted) => {
    const fitted = (await unfitted.fit?.(corpora.flatMap((texts) => [...new Set(texts)].filter(Boolean)))) ?? unfitted;
    const { rows, dimensions, resumed } = await embedToFile(corpora[0], flags.output, {
      embed: fitted,
      type: flags.fp16 ? 'float16' : 'float32',
      id: flags.embedder,
      onProgress: (progress) => display.update('embed', { ...progress, unit: 'sentences' }),
    });
    const needed = [
      ...(/\.npy$/i.test(flags.output) ? [] : [`--dim ${dimensions}`, flags.fp16 && '--fp16']),
      fitted.threshold && `--threshold ${fitted.threshold}`,
    ].filter(Boolean);
    const advice = needed.length > 0 ? ` Mine them with ${needed.join(' ')}.` : '';
    display.log(
      `${flags.output}: ${rows} rows of ${dimensions} values${resumed > 0 ? `, ${resumed} from an earlier run` : ''}.${advice}`,
    );
  });
}

/** `kba embed`. */
export function embedCommand(): Command {
  return new Command('embed')
    .description('write a vector for each line, for kba mine; a rerun resumes')
    .argument('<file>', 'a sentence on each line, or a table with a text column; - reads standard input')
    .addOption(outputOption("a .npy file, or any other name for LASER's raw rows").makeOptionMandatory())
    .addOption(columnOption())
    .addOption(embedderOption())
    .option('--fit <file>', 'the other corpus, so that lexical weighs words alike on both sides (repeatable)', collect)
    .option('--fp16', 'store float16, in half the space')
    .addOption(deviceOption())
    .addOption(deviceIdOption())
    .addOption(threadsOption())
    .addHelpText('after', '\nExample:\n  kba embed expert.txt --embedder Xenova/all-MiniLM-L6-v2 -o expert.npy')
    .action(embed);
}
