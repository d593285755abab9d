import { dirname, join } from 'node:path';
import { readJsonLines } from '@kba/corpus/node';
import { loadTokenizer } from '@kba/seq2seq-runtime';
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
import { FILES } from '../run-folder.js';
import { holdOut } from './held-out.js';
import type { PairRecord } from './mine.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

/** How a training stage went. */
export type TrainingSummary = Omit<TrainingResult, 'network'>;

const withTokenizer = (weights: string): string[] => [weights, join(dirname(weights), 'tokenizer.json')];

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
    checkpoint,
    checkpointSeconds,
    signal,
    onProgress: ({ done, total, loss }) =>
      context.progress({ done, total, unit: 'steps', detail: `loss ${loss.toFixed(2)}` }),
  });
  if (summary.tooLong > 0) {
    context.warn(
      `${formatCount(summary.tooLong)} examples are over model.maxLength (${recipe.model.maxLength} tokens) and were left out.`,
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

/** Trains from scratch on the noise tasks: Xu et al. 2022, eq. 1. */
export const pretrainStage: Stage<TrainingSummary> = {
  settings: ({ model, pretrain, seed }) => [model, pretrain, seed],
  reads: [FILES.noise, FILES.heldOutNoise, FILES.tokenizer],
  writes: withTokenizer(FILES.pretrained),
  async run(context) {
    const { recipe, path } = context;
    const tokenizer = await loadTokenizer(dirname(path(FILES.tokenizer)));
    const network = createNetwork(transformer(tokenizer, recipe.model), tokenizer, { seed: recipe.seed });
    const examples = await readJsonLines<Example>(path(FILES.noise));
    const validation = await readJsonLines<Example>(path(FILES.heldOutNoise));
    return trainInto(FILES.pretrained, context, network, examples, { ...recipe.pretrain, validation });
  },
  describe,
};

/** Trains on the mined pairs in both directions: Xu et al. 2022, eq. 2. */
export const finetuneStage: Stage<TrainingSummary> = {
  settings: ({ finetune, seed }) => [finetune, seed],
  reads: [FILES.pairs, FILES.noise, FILES.heldOutNoise, ...pretrainStage.writes],
  writes: withTokenizer(FILES.finetuned),
  async run(context) {
    const { recipe, path } = context;
    const rehearsed: readonly string[] = recipe.finetune.rehearse;
    const pairs = (await readJsonLines<PairRecord>(path(FILES.pairs))).map(({ expert, lay }) => ({ expert, lay }));
    const { kept, heldOut } = holdOut(pairs, ({ expert }) => expert, {
      share: recipe.finetune.heldOut,
      seed: recipe.seed,
    });
    const examplesOf = async (from: typeof pairs, noise: string): Promise<Example[]> => {
      const earlier = rehearsed.length > 0 ? await readJsonLines<Example>(path(noise)) : [];
      return [...transferExamples(from), ...earlier.filter(({ task }) => rehearsed.includes(task))];
    };
    const network = await loadNetwork(dirname(path(FILES.pretrained)));
    const validation = await examplesOf(heldOut, FILES.heldOutNoise);
    return trainInto(FILES.finetuned, context, network, await examplesOf(kept, FILES.noise), {
      ...recipe.finetune,
      validation,
    });
  },
  describe,
};

/** Writes the ONNX model. */
export const exportStage: Stage<{ parameters: number }> = {
  settings: () => null,
  reads: finetuneStage.writes,
  writes: [FILES.model, 'model/encoder.onnx', 'model/decoder.onnx', 'model/tokenizer.json'],
  async run({ path }) {
    const network = await loadNetwork(dirname(path(FILES.finetuned)));
    await exportNetwork(network, dirname(path(FILES.model)));
    return { parameters: [...network.weights.values()].reduce((total, { data }) => total + data.length, 0) };
  },
  describe: ({ parameters }) => `${formatCount(parameters)} parameters in ONNX`,
};
