import { dirname, isAbsolute, join } from 'node:path';
import { readJsonLines } from '@kba/corpus/node';
import { type DownloadProgress, loadTokenizer } from '@kba/seq2seq-runtime';
import {
  createNetwork,
  type Example,
  exportNetwork,
  loadNetwork,
  type Network,
  saveNetwork,
  type TrainingResult,
  type TrainOptions,
  train,
  transferExamples,
  transformer,
} from '@kba/seq2seq-trainer';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { holdOut } from './held-out.js';
import type { PairRecord } from './mine.js';
import { drawsNoise } from './noise.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

/** How a training stage went. */
export type TrainingSummary = Omit<TrainingResult, 'network'>;

/** What holds a trained network. One that started from another may be an adapter, so its whole folder counts. */
const savedAs = (weights: string, { model }: Recipe): string[] =>
  model.from ? [dirname(weights)] : [weights, join(dirname(weights), 'tokenizer.json')];

/** The model's settings, in which a folder counts by its files, wherever it is. */
const modelSettings = ({ model }: Recipe): unknown => (isAbsolute(model.from ?? '') ? { ...model, from: true } : model);
const modelInputs = ({ model }: Recipe): string[] => [model.from ?? ''].filter(isAbsolute);
const modelReads = ({ model }: Recipe): string[] => (model.from ? [] : [FILES.tokenizer]);
const pretrains = ({ pretrain }: Recipe): boolean => pretrain.steps > 0;

/** The network before any training: a new one, or the one that the recipe starts from. */
async function firstNetwork({ recipe: { model, seed }, path, signal, progress }: StageContext): Promise<Network> {
  const onDownload = ({ file, done, total = done }: DownloadProgress): void =>
    progress({ done, total, unit: 'bytes', detail: file });
  if (model.from) return loadNetwork(model.from, { ...model, seed, signal, onDownload });
  const tokenizer = await loadTokenizer(dirname(path(FILES.tokenizer)));
  return createNetwork(transformer(tokenizer, model), tokenizer, { seed });
}

async function trainInto(
  file: string,
  context: StageContext,
  network: Network,
  examples: Example[],
  options: TrainOptions,
): Promise<TrainingSummary> {
  const { recipe, compute, checkpoint, checkpointSeconds, signal } = context;
  const { network: trained, ...summary } = await train(network, tracked(context, examples, 'examples', 'tokenizing'), {
    ...options,
    ...compute,
    seed: recipe.seed,
    basePrecision: recipe.model.basePrecision,
    checkpoint,
    checkpointSeconds,
    signal,
    onProgress: ({ done, total, loss }) =>
      context.progress({ done, total, unit: 'steps', detail: `loss ${loss.toFixed(2)}` }),
  });
  if (summary.tooLong > 0) {
    context.warn(
      `${formatCount(summary.tooLong)} examples are over model.maxLength (${network.architecture.config.maxLength} tokens) and were left out.`,
    );
  }
  if (summary.history[0].validation === undefined)
    context.warn('Nothing was held out, so training could not stop early.');
  await saveNetwork(trained, dirname(context.path(file)));
  return summary;
}

function describe({ steps, bestStep, history, device }: TrainingSummary): string {
  const best = history.find(({ step }) => step === bestStep)?.validation;
  const kept = best === undefined ? '' : `, lowest validation loss ${best.toFixed(3)} at step ${formatCount(bestStep)}`;
  return `${formatCount(steps)} steps${kept}, on ${device.name} (${device.reason})`;
}

/** Trains on the noise tasks: Xu et al. 2022, eq. 1. */
export const pretrainStage: Stage<TrainingSummary> = {
  applies: pretrains,
  settings: (recipe) => [modelSettings(recipe), recipe.pretrain, recipe.seed],
  inputs: modelInputs,
  reads: (recipe) => [FILES.noise, FILES.heldOutNoise, ...modelReads(recipe)],
  writes: (recipe) => savedAs(FILES.pretrained, recipe),
  async run(context) {
    const { recipe, path } = context;
    const network = await firstNetwork(context);
    const examples = await readJsonLines<Example>(path(FILES.noise));
    const validation = await readJsonLines<Example>(path(FILES.heldOutNoise));
    return trainInto(FILES.pretrained, context, network, examples, { ...recipe.pretrain, validation });
  },
  describe,
};

/** The examples to train on and to hold out: the mix, or else the mined pairs as in Xu et al. 2022, eq. 2. */
async function pairExamples({ recipe, path }: StageContext): Promise<Iterable<Example>[]> {
  if (recipe.finetune.mix)
    return Promise.all([FILES.mix, FILES.heldOutMix].map((file) => readJsonLines<Example>(path(file))));
  const pairs = (await readJsonLines<PairRecord>(path(FILES.pairs))).map(({ expert, lay }) => ({ expert, lay }));
  const { kept, heldOut } = holdOut(pairs, ({ expert }) => expert, {
    share: recipe.finetune.heldOut,
    seed: recipe.seed,
  });
  return [kept, heldOut].map(transferExamples);
}

/** Trains on pairs, in both directions. */
export const finetuneStage: Stage<TrainingSummary> = {
  settings(recipe) {
    const { mix, ...finetune } = recipe.finetune;
    return [finetune, recipe.seed, ...(pretrains(recipe) ? [] : [modelSettings(recipe)])];
  },
  inputs: (recipe) => (pretrains(recipe) ? [] : modelInputs(recipe)),
  reads: (recipe) => [
    ...(recipe.finetune.mix ? [FILES.mix, FILES.heldOutMix] : [FILES.pairs]),
    ...(drawsNoise(recipe) ? [FILES.noise, FILES.heldOutNoise] : []),
    ...(pretrains(recipe) ? savedAs(FILES.pretrained, recipe) : modelReads(recipe)),
  ],
  writes: (recipe) => savedAs(FILES.finetuned, recipe),
  async run(context) {
    const { recipe, path } = context;
    const rehearsed: readonly string[] = recipe.finetune.rehearse;
    const withRehearsed = async (examples: Iterable<Example>, noise: string): Promise<Example[]> => {
      const earlier = rehearsed.length > 0 ? await readJsonLines<Example>(path(noise)) : [];
      return [...examples, ...earlier.filter(({ task }) => rehearsed.includes(task))];
    };
    const [kept, heldOut] = await pairExamples(context);
    const network = await (pretrains(recipe) ? loadNetwork(dirname(path(FILES.pretrained))) : firstNetwork(context));
    const validation = await withRehearsed(heldOut, FILES.heldOutNoise);
    return trainInto(FILES.finetuned, context, network, await withRehearsed(kept, FILES.noise), {
      ...recipe.finetune,
      validation,
    });
  },
  describe,
};

/** The files of the exported model. The manifest has the checksum of any other. */
export const EXPORTED: readonly string[] = [
  FILES.model,
  'model/encoder.onnx',
  'model/decoder.onnx',
  'model/tokenizer.json',
];

/** Writes the ONNX model. */
export const exportStage: Stage<{ parameters: number }> = {
  settings: () => null,
  reads: (recipe) => savedAs(FILES.finetuned, recipe),
  writes: EXPORTED,
  async run({ path }) {
    const network = await loadNetwork(dirname(path(FILES.finetuned)));
    await exportNetwork(network, dirname(path(FILES.model)));
    return {
      parameters: [...(network.base ?? network).weights.values()].reduce((total, { data }) => total + data.length, 0),
    };
  },
  describe: ({ parameters }) => `${formatCount(parameters)} parameters in ONNX`,
};
