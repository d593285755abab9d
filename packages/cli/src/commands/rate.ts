import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { type GlossaryFlags, readGlossaryFlags, withGlossaryFlags } from '../glossary-flags.js';
import { choiceOption, collect, parseCount, parseList, parseWhole } from '../options.js';
import { type OutputFlags, readOutputs, withOutputFlags } from '../score/read-outputs.js';
import type { SummarizeFlags } from '../score/summarize.js';

interface CreateFlags extends OutputFlags, GlossaryFlags {
  readonly page: string;
  readonly key?: string;
  readonly sample: number;
  readonly seed?: number;
}

async function create(flags: CreateFlags): Promise<void> {
  const { page: pageFile, key: keyFile = `${pageFile.replace(/\.html?$/i, '')}.key.json`, to, sample, seed } = flags;
  if (resolve(pageFile) === resolve(keyFile))
    throw new UsageError('The key must stay outside the page. Give --key another file.');
  const outputs = await readOutputs(flags);
  const [{ createRating, parseRatingKey }, { checkWritable, readText, writeText }] = await Promise.all([
    import('@kba/pipeline'),
    import('@kba/corpus/node'),
  ]);
  const { page, key } = await createRating(outputs, { to, sample, seed, ...(await readGlossaryFlags(flags)) });
  if (existsSync(keyFile) && parseRatingKey(await readText(keyFile), keyFile).study !== key.study) {
    throw new UsageError(
      `${keyFile} is the key of another study, whose ratings cannot be read without it. Choose another --page, or delete it.`,
    );
  }
  await checkWritable(pageFile);
  await writeText(keyFile, `${JSON.stringify(key, null, 2)}\n`);
  await writeText(pageFile, page);
  const sentences = new Set(key.items.map(({ line }) => line)).size;
  process.stderr.write(
    `${key.items.length} items from ${sentences} sentences. Send ${pageFile} to the raters, and keep ${keyFile} from them.\n`,
  );
}

const createCommand = (): Command =>
  withGlossaryFlags(
    withOutputFlags(new Command('create').description('write a page on which people rate a blinded sample')),
  )
    .option('--page <file>', 'the page to write', 'rate.html')
    .option('--key <file>', 'the key that unblinds it (default: the name of the page, with .key.json)')
    .option('--sample <n>', 'sentences to draw', parseCount, 50)
    .option('--seed <n>', 'decides the sample and the order (default: 0)', parseWhole)
    .addHelpText('after', '\nExample:\n  kba rate create --source expert.txt --output mine.txt theirs.txt')
    .action(create);

const summarizeCommand = (): Command =>
  new Command('summarize')
    .description("give each system's success rates, the raters' agreement, and correlations with metrics")
    .argument('<files...>', "the page's downloads, or any CSV with system, content, understanding and grammar")
    .option('--key <file>', "a page's key; it can be repeated", collect)
    .addOption(
      choiceOption('--to <style>', 'the style of the rewrites, where the file does not say', ['lay', 'expert']),
    )
    .option('--metrics <list>', 'the metrics to correlate, as in kba score', parseList)
    .option('--classifier <file>', 'a stored classifier, to correlate style accuracy')
    .option('--lm <file>', 'a language model in ARPA format, to correlate perplexity')
    .option('--samples <n>', 'resamples for the intervals (default: 1000)', parseCount)
    .option('--seed <n>', 'decides the resamples (default: 0)', parseWhole)
    .option('--json', 'print {systems, agreement, correlations}')
    .addHelpText('after', '\nExample:\n  kba rate summarize ratings-*.csv --key rate.key.json')
    .action(async (files: string[], flags: SummarizeFlags) =>
      (await import('../score/summarize.js')).summarize(files, flags),
    );

/** `kba rate`. */
export function rateCommand(): Command {
  return new Command('rate')
    .description('have people rate rewrites, and summarize their ratings')
    .addCommand(createCommand().exitOverride())
    .addCommand(summarizeCommand().exitOverride())
    .addHelpText('after', '\nExample:\n  kba rate create --source expert.txt --output mine.txt theirs.txt');
}
