import { dirname } from 'node:path';
import {
  type AdversarialResult,
  createDiscriminator,
  type DiscriminatorResult,
  type Example,
  loadDiscriminator,
  saveDiscriminator,
  saveNetwork,
  trainAdversarially,
  trainDiscriminator,
} from '@kba/seq2seq-trainer';
import { PipelineError } from '../errors.js';
import { listOf } from '../recipe/paths.js';
import type { Recipe } from '../recipe/schema.js';
import { loadRewards } from '../rewards.js';
import { FILES } from '../run-folder.js';
import { networkAfter, savedAs } from './networks.js';
import { pairExamples } from './pair-examples.js';
import { formatCount, type Stage, type StageContext } from './stage.js';
import { runOptionsOf } from './training.js';

/** How pretraining the discriminator went. */
export type DiscriminatorSummary = Omit<DiscriminatorResult, 'discriminator'>;

/** How adversarial training went. */
export type AdversarialSummary = Omit<AdversarialResult, 'network' | 'discriminator'>;

const generator = networkAfter('finetuned');
const settingsOf = ({ adversarial }: Recipe): NonNullable<Recipe['adversarial']> =>
  adversarial as NonNullable<typeof adversarial>;
const hasDiscriminator = ({ adversarial }: Recipe): boolean => Boolean(adversarial?.reward.discriminator);

/** What decides the generator and its pairs, beyond the files that hold them. */
const startOf = (recipe: Recipe): unknown[] => [
  generator.settings(recipe),
  [recipe.finetune.heldOut, recipe.finetune.share, recipe.model.basePrecision, recipe.seed],
];

/** The rewrites to train on and to hold out, without the reconstructions. */
async function rewritesOf(context: StageContext): Promise<Example[][]> {
  const sets = (await pairExamples.load(context)).map((all) => all.filter(({ task }) => task === 'transfer'));
  if (sets[1].length > 0) return sets;
  throw new PipelineError(
    'KBA_NO_DATA',
    'No pair is held out, and adversarial training needs some. Raise finetune.heldOut.',
  );
}

/** Pretrains the discriminator on the generator's samples: Abegg 2020, §4.2. */
export const discriminatorStage: Stage<DiscriminatorSummary> = {
  applies: hasDiscriminator,
  settings: (recipe) => [settingsOf(recipe).discriminator, settingsOf(recipe).validationSize, startOf(recipe)],
  inputs: generator.inputs,
  reads: (recipe) => [...pairExamples.reads(recipe), ...generator.reads(recipe)],
  writes: [FILES.discriminator],
  async run(context) {
    const { discriminator: settings, validationSize } = settingsOf(context.recipe);
    const [[examples, validation], network] = [await rewritesOf(context), await generator.load(context)];
    const first = createDiscriminator(network, { ...settings, seed: context.recipe.seed });
    const { discriminator, ...summary } = await trainDiscriminator(network, first, examples, {
      ...settings,
      ...runOptionsOf(context),
      validation,
      validationSize,
      onProgress: ({ loss, ...counts }) =>
        context.progress({ ...counts, unit: 'steps', detail: `loss ${loss.toFixed(2)}` }),
    });
    await saveDiscriminator(discriminator, context.path(FILES.discriminator));
    return summary;
  },
  describe({ steps, bestStep, history }) {
    const accuracy = 100 * (history.find(({ step }) => step === bestStep)?.accuracy as number);
    return `${formatCount(steps)} steps, held-out accuracy ${accuracy.toFixed(1)}% at step ${formatCount(bestStep)}`;
  },
};

/** Alternates REINFORCE, teacher forcing and the discriminator: Abegg 2020, §4.2. */
export const adversarialStage: Stage<AdversarialSummary> = {
  applies: ({ adversarial }) => adversarial !== undefined,
  settings(recipe) {
    const { modules, discriminator, ...settings } = settingsOf(recipe);
    return [settings, discriminator.learningRate, startOf(recipe)];
  },
  inputs: (recipe) => [...generator.inputs(recipe), ...listOf(settingsOf(recipe).modules ?? [])],
  reads: (recipe) => [
    ...pairExamples.reads(recipe),
    ...generator.reads(recipe),
    ...(hasDiscriminator(recipe) ? [FILES.discriminator] : []),
  ],
  writes: (recipe) => savedAs(FILES.adversarial, recipe),
  async run(context) {
    const { recipe, path } = context;
    const settings = settingsOf(recipe);
    const [examples, validation] = await rewritesOf(context);
    const { network, discriminator, ...summary } = await trainAdversarially(await generator.load(context), examples, {
      ...settings,
      ...runOptionsOf(context),
      validation,
      rewards: await loadRewards(settings),
      discriminator: hasDiscriminator(recipe) ? await loadDiscriminator(path(FILES.discriminator)) : undefined,
      discriminatorWeight: settings.reward.discriminator,
      discriminatorLearningRate: settings.discriminator.learningRate,
      onProgress: ({ reward, ...counts }) =>
        context.progress({
          ...counts,
          unit: 'steps',
          ...(reward !== undefined && { detail: `reward ${reward.toFixed(2)}` }),
        }),
    });
    if (summary.bestStep === 0)
      context.warn('No evaluation was better than the first, so the generator stays as it was.');
    await saveNetwork(network, dirname(path(FILES.adversarial)));
    return summary;
  },
  describe({ steps, bestStep, history, device }) {
    const [first, best] = [history[0], history.find(({ step }) => step === bestStep) ?? history[0]];
    const changes = Object.keys(first.rewards).map(
      (name) => `${name} ${first.rewards[name].toFixed(3)} to ${best.rewards[name].toFixed(3)}`,
    );
    const kept = [`best at step ${formatCount(bestStep)}`, ...changes].join(', ');
    return `${formatCount(steps)} steps, ${kept}, on ${device.name} (${device.reason})`;
  },
};
