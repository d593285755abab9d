import { equivalentsOf, medicalGlossary } from '@kba/rewriter';
import type { Reward, WeightedReward } from '@kba/seq2seq-trainer';
import {
  bleuMetric,
  createFactCheck,
  type Metric,
  meteorMetric,
  sariMetric,
  sentenceScore,
  terMetric,
} from '@kba/style-metrics';
import { PipelineError } from './errors.js';
import { importUserModule } from './user-module.js';

const scaled =
  (metric: Metric, scale: (score: number) => number): Reward =>
  (attempt) =>
    scale(sentenceScore(metric, attempt).score);

const BUILT_IN = {
  bleu: () => scaled(bleuMetric(), (score) => score / 100),
  meteor: () => scaled(meteorMetric(), (score) => score),
  ter: () => scaled(terMetric(), (score) => Math.max(0, 1 - score / 100)),
  sari: () => scaled(sariMetric(), (score) => score / 100),
  facts(): Reward {
    const check = createFactCheck({ equivalents: equivalentsOf(medicalGlossary()) });
    return ({ source, output }) => Number(!check(source, output).some(({ severity }) => severity === 'error'));
  },
};

/** The name of a built-in reward. */
export type RewardName = keyof typeof BUILT_IN;

/** What a recipe can give a weight without a module. */
export const REWARD_NAMES: readonly string[] = ['discriminator', ...Object.keys(BUILT_IN)];

/** A reward from 0 to 1: a sentence metric against the references, or for `facts`, 1 if the fact check finds no error. */
export function createReward(name: RewardName): Reward {
  if (Object.hasOwn(BUILT_IN, name)) return BUILT_IN[name]();
  throw new RangeError(`There is no reward "${name}". The rewards are ${Object.keys(BUILT_IN).join(', ')}.`);
}

async function importRewards(file: string): Promise<[string, Reward][]> {
  const { loaded, fail } = await importUserModule(file, 'KBA_BAD_REWARD');
  const found = Object.entries(loaded).filter(([name, value]) => name !== 'default' && typeof value === 'function');
  if (found.length === 0) fail('it exports no reward. Write one as: export const name = ({ source, output }) => 0.5');
  return found.map(([name, reward]) => {
    if (REWARD_NAMES.includes(name)) fail(`${name} is the name of a built-in reward. Choose another.`);
    const checked: Reward = async (attempt) => {
      const run = async (): Promise<number> => (reward as Reward)(attempt);
      const score = await run().catch((cause: Error) => fail(`the reward ${name} failed: ${cause.message}`, cause));
      return Number.isFinite(score) ? score : fail(`the reward ${name} gave ${score}. Make it give a finite number.`);
    };
    return [name, checked];
  });
}

/** A recipe's rewards, built in or from the user's modules, apart from the discriminator and those with no weight. */
export async function loadRewards({
  reward: weights,
  modules = [],
}: {
  reward: Readonly<Record<string, number>>;
  modules?: string | readonly string[];
}): Promise<Record<string, WeightedReward>> {
  const own = new Map((await Promise.all([modules].flat().map(importRewards))).flat());
  const wanted = Object.entries(weights).filter(([name, weight]) => name !== 'discriminator' && weight !== 0);
  const rewards = wanted.map(([name, weight]) => {
    const reward = REWARD_NAMES.includes(name) ? createReward(name as RewardName) : own.get(name);
    if (reward) return [name, { weight, reward }];
    const known = [...REWARD_NAMES, ...own.keys()].join(', ');
    throw new PipelineError('KBA_BAD_REWARD', `There is no reward "${name}". The rewards are ${known}.`);
  });
  return Object.fromEntries(rewards);
}
