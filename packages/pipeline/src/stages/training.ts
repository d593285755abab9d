import { dirname } from 'node:path';
import { readJsonLines } from '@kba/corpus/node';
import {
  type Example,
  type Network,
  saveNetwork,
  type TrainingResult,
  type TrainOptions,
  train,
} from '@kba/seq2seq-trainer';
import { FILES } from '../run-folder.js';
import { networkAfter, savedAs } from './networks.js';
import { drawsNoise } from './noise.js';
import { pairExamples } from './pair-examples.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

/** How a training stage went. */
export type TrainingSummary = Omit<TrainingResult, 'network'>;

const [untrained, pretrained] = [networkAfter(), networkAfter('pretrained')];

/** The options that every training stage takes from its run. */
export function runOptionsOf(context: StageContext): Omit<TrainOptions, 'steps' | 'validation' | 'onProgress'> {
  const { recipe, compute, checkpoint, checkpointSeconds, embeddingCache, signal } = context;
  const { seed, model } = recipe;
  return {
    ...compute,
    seed,
    basePrecision: model.basePrecision,
    checkpoint,
    checkpointSeconds,
    embeddingCache,
    signal,
  };
}

async function trainInto(
  file: string,
  context: StageContext,
  network: Network,
  examples: Example[],
  options: TrainOptions,
): Promise<TrainingSummary> {
  const { network: trained, ...summary } = await train(network, tracked(context, examples, 'examples', 'tokenizing'), {
    ...options,
    ...runOptionsOf(context),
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
  applies: ({ pretrain }) => pretrain.steps > 0,
  settings: (recipe) => [...untrained.settings(recipe), recipe.pretrain, recipe.seed],
  inputs: untrained.inputs,
  reads: (recipe) => [FILES.noise, FILES.heldOutNoise, ...untrained.reads(recipe)],
  writes: (recipe) => savedAs(FILES.pretrained, recipe),
  async run(context) {
    const { recipe, path } = context;
    const network = await untrained.load(context);
    const examples = await readJsonLines<Example>(path(FILES.noise));
    const validation = await readJsonLines<Example>(path(FILES.heldOutNoise));
    return trainInto(FILES.pretrained, context, network, examples, { ...recipe.pretrain, validation });
  },
  describe,
};

/** Trains on pairs, in both directions. */
export const finetuneStage: Stage<TrainingSummary> = {
  applies: ({ finetune }) => finetune.steps > 0,
  settings(recipe) {
    const { mix, validation, ...finetune } = recipe.finetune;
    return [finetune, recipe.seed, ...pretrained.settings(recipe)];
  },
  inputs: pretrained.inputs,
  reads: (recipe) => [
    ...pairExamples.reads(recipe),
    ...(drawsNoise(recipe) ? [FILES.noise, FILES.heldOutNoise] : []),
    ...pretrained.reads(recipe),
  ],
  writes: (recipe) => savedAs(FILES.finetuned, recipe),
  async run(context) {
    const { recipe, path } = context;
    const rehearsed: readonly string[] = recipe.finetune.rehearse;
    const withRehearsed = async (examples: Iterable<Example>, noise: string): Promise<Example[]> => {
      const earlier = rehearsed.length > 0 ? await readJsonLines<Example>(path(noise)) : [];
      return [...examples, ...earlier.filter(({ task }) => rehearsed.includes(task))];
    };
    const [kept, heldOut] = await pairExamples.load(context);
    const network = await pretrained.load(context);
    const validation = await withRehearsed(heldOut, FILES.heldOutNoise);
    return trainInto(FILES.finetuned, context, network, await withRehearsed(kept, FILES.noise), {
      ...recipe.finetune,
      validation,
    });
  },
  describe,
};
