import { splitLines } from '@kba/corpus';
import { readSentences, readText, streamText, writeText } from '@kba/corpus/node';
import { type MetricOptions, readStyledCorpus } from '@kba/pipeline';
import {
  formatArpa,
  formatClassifier,
  parseArpa,
  parseClassifier,
  porterStem,
  trainClassifier,
  trainLanguageModel,
} from '@kba/style-metrics';
import { UsageError } from '../failure.js';

/** The flags that give a classifier, a language model or synonyms. */
export interface ModelFlags {
  readonly classifier?: string;
  readonly expert?: string;
  readonly lay?: string;
  readonly saveClassifier?: string;
  readonly lm?: string;
  readonly lmCorpus?: string[];
  readonly order?: number;
  readonly saveLm?: string;
  readonly synonyms?: string;
  readonly seed?: number;
}

async function classifierFor({
  classifier: file,
  expert,
  lay,
  saveClassifier,
  seed,
}: ModelFlags): Promise<MetricOptions['classifier']> {
  if (!expert !== !lay || (file && expert)) throw new UsageError('Give both --expert and --lay, or else --classifier.');
  if (saveClassifier && !expert) throw new UsageError('--save-classifier needs --expert and --lay to train on.');
  if (!expert) return file ? parseClassifier(await readText(file), { file }) : undefined;
  const classifier = trainClassifier(await readStyledCorpus({ expert, lay }), { seed });
  if (saveClassifier) await writeText(saveClassifier, formatClassifier(classifier));
  return classifier;
}

/** A file's lines, which may be more text than one string holds. */
async function linesOf(file: string): Promise<string[]> {
  const lines = [''];
  for await (const chunk of streamText(file)) {
    for (const line of (lines.pop() + chunk).split('\n')) lines.push(line);
  }
  return lines;
}

async function languageModelFor(
  { lm: file, lmCorpus, order, saveLm }: ModelFlags,
  warn: (message: string) => void,
): Promise<MetricOptions['languageModel']> {
  if (file && lmCorpus) throw new UsageError('Give --lm or --lm-corpus, not both.');
  if ((saveLm || order) && !lmCorpus) throw new UsageError('--save-lm and --order need --lm-corpus to train on.');
  if (!lmCorpus) return file ? parseArpa(await linesOf(file), { file }) : undefined;
  const sentences = (await Promise.all(lmCorpus.map((path) => readSentences(path)))).flat();
  const model = trainLanguageModel(
    sentences.map(({ text }) => text),
    { order },
  );
  const small = model.orders.flatMap(({ fallback }, n) => (fallback ? n + 1 : []));
  if (small.length > 0)
    warn(`The corpus is too small to estimate the discounts of order ${small.join(', ')}, so they are 0.5, 1 and 1.5.`);
  if (saveLm) await writeText(saveLm, formatArpa(model));
  return model;
}

async function synonymsIn(file: string): Promise<MetricOptions['synonyms']> {
  const synonyms = new Map<string, string[]>();
  for (const line of splitLines(await readText(file))) {
    const stems = (line.toLowerCase().match(/[^\s,;]+/g) ?? []).map(porterStem);
    for (const stem of stems) synonyms.set(stem, [...(synonyms.get(stem) ?? []), ...stems]);
  }
  return (stem) => synonyms.get(stem) ?? [];
}

/** Loads or trains what the flags name, and saves what they ask for. */
export async function readModels(flags: ModelFlags, warn: (message: string) => void): Promise<MetricOptions> {
  return {
    classifier: await classifierFor(flags),
    languageModel: await languageModelFor(flags, warn),
    synonyms: flags.synonyms ? await synonymsIn(flags.synonyms) : undefined,
  };
}
