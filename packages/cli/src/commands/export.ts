import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import type { Precision } from '@kba/seq2seq-trainer';
import { Command } from 'commander';
import { UsageError } from '../failure.js';
import { choiceOption, parseCount } from '../options.js';
import { createProgressDisplay } from '../progress.js';

interface ExportFlags {
  readonly output: string;
  readonly precision: Precision;
  readonly base?: string;
  readonly maxLength?: number;
}

/** Refuses a folder in which the export would replace anything but an earlier export. */
async function checkFolder(source: string, folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  if (existsSync(source) && (await realpath(source)) === (await realpath(folder))) {
    throw new UsageError(`${folder} is the model itself. Export it into another folder.`);
  }
  const names = await readdir(folder);
  if (names.includes('tokenizer.json') && !names.includes('kba-model.json')) {
    throw new UsageError(
      `${folder} holds another model's tokenizer.json, which the export would replace. Choose another folder.`,
    );
  }
}

async function exportTo(model: string, { output, ...options }: ExportFlags): Promise<void> {
  const [{ medicalAdapter }, { exportModel }] = await Promise.all([
    import('@kba/rewriter'),
    import('@kba/seq2seq-trainer'),
  ]);
  const source = model === 'medical' ? medicalAdapter() : model;
  await checkFolder(source, output);
  const display = createProgressDisplay(process.stderr);
  await exportModel(source, output, { ...options, onDownload: (progress) => display.download(progress) });
  display.log(`Wrote ${output} in ${options.precision}. It needs no network: kba rewrite --model ${output}`);
}

/** `kba export`. */
export function exportCommand(): Command {
  return new Command('export')
    .description('write a model as a checksummed ONNX folder, with its adapter merged in')
    .argument('<model>', "medical, or the folder or hub id of a LoRA adapter, a T5 model or a run's model")
    .requiredOption('-o, --output <folder>', 'the folder to write')
    .addOption(
      choiceOption('--precision <type>', 'int8 is the fastest on a CPU, and float16 is for CUDA', [
        'float32',
        'float16',
        'int8',
      ]),
    )
    .option('--base <model>', 'the folder or hub id of the model under an adapter (default: the one that it names)')
    .option(
      '--max-length <n>',
      "the most tokens in a T5 model's input or output (default: its own, or 512)",
      parseCount,
    )
    .addHelpText('after', '\nExample:\n  kba export medical --precision int8 -o medical-int8')
    .action(exportTo);
}
