import { checkCounts, checkRates, resolveSettings, type TrainingSettings } from '../settings.js';
import type { WeightedReward } from './rewards.js';

/** The settings that decide which weights adversarial training reaches. */
export interface AdversarialSettings
  extends Pick<TrainingSettings, 'steps' | 'learningRate' | 'warmup' | 'decay' | 'seed'> {
  /** The rewards beside the discriminator's, by name. */
  readonly rewards?: Readonly<Record<string, WeightedReward>>;
  /** The weight of the discriminator's probability that a person wrote the output. Default 1. */
  readonly discriminatorWeight?: number;
  /** Sources in a step. Default 16. */
  readonly batchSize?: number;
  /** Outputs drawn for each source, from 2. Each one's baseline is the mean reward of the others. Default 4. */
  readonly samples?: number;
  /** Follow each REINFORCE step with one on people's rewrites. Default true. */
  readonly teacherForcing?: boolean;
  /** Default 0.001. */
  readonly discriminatorLearningRate?: number;
  /** The largest L2 norm of the generator's gradient. 0 is no clipping. Default 1. */
  readonly clipNorm?: number;
  /** In teacher forcing only, since REINFORCE needs the gradient of the model that was sampled. Default 0.1. */
  readonly dropout?: number;
  /** Steps between evaluations. Default 50. */
  readonly evaluateEvery?: number;
  /** Stop after this many evaluations in which neither the generator nor the discriminator improved. Default 5. */
  readonly patience?: number;
}

/** The settings with their defaults. `weights` has each part of the reward, the discriminator's among them. */
export interface Resolved extends Required<TrainingSettings> {
  readonly weights: Readonly<Record<string, number>>;
  readonly samples: number;
  readonly teacherForcing: boolean;
  readonly discriminatorLearningRate: number;
}

/** Fills in the defaults and checks the ranges. */
export function resolveAdversarial(options: AdversarialSettings, hasDiscriminator: boolean): Resolved {
  const { rewards = {}, discriminatorWeight = 1, samples = 4, teacherForcing = true } = options;
  const { batchSize = 16, clipNorm = 1, evaluateEvery = 50, discriminatorLearningRate = 1e-3 } = options;
  checkCounts({ samples }, 2);
  checkRates({ discriminatorLearningRate });
  if ('discriminator' in rewards) throw new RangeError('A reward may not be named discriminator. Choose another name.');
  const weights = {
    ...(hasDiscriminator && { discriminator: discriminatorWeight }),
    ...Object.fromEntries(Object.entries(rewards).map(([name, { weight }]) => [name, weight])),
  };
  for (const [name, weight] of Object.entries(weights))
    if (!Number.isFinite(weight)) throw new RangeError(`The weight of ${name} is ${weight}, but it must be a number.`);
  if (Object.keys(weights).length === 0 && !teacherForcing)
    throw new RangeError('There is nothing to learn from. Give a reward or a discriminator, or keep teacherForcing.');
  const common = resolveSettings({ ...options, batchSize, clipNorm, evaluateEvery });
  return { ...common, weights, samples, teacherForcing, discriminatorLearningRate };
}
