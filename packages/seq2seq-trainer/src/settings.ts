/** The settings that decide which weights a run reaches. */
export interface TrainingSettings {
  /** The most steps to take. */
  readonly steps: number;
  /** Examples in a step, rounded down to a multiple of the number of tasks. Default 64. */
  readonly batchSize?: number;
  /** Default 0.0001. */
  readonly learningRate?: number;
  /** Steps over which the rate rises from zero. Default 0. */
  readonly warmup?: number;
  /** `linear` lowers the rate to zero at the last step. Default `none`. */
  readonly decay?: 'none' | 'linear';
  /** Gradients with a larger L2 norm are scaled down to this. Default 0, which is no clipping. */
  readonly clipNorm?: number;
  /** Default 0.1. */
  readonly dropout?: number;
  /** Batch examples of like length, which saves the time spent on padding. Default true. */
  readonly bucketing?: boolean;
  /** Steps between evaluations. Default 500. */
  readonly evaluateEvery?: number;
  /** Stop after this many evaluations without a lower validation loss. Default 5. */
  readonly patience?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** Refuses a setting that is not a whole number from `least`. */
export function checkCounts(settings: Readonly<Record<string, number>>, least = 1): void {
  for (const [name, value] of Object.entries(settings)) {
    if (!Number.isInteger(value) || value < least)
      throw new RangeError(`${name} is ${value}, but it must be a whole number from ${least}.`);
  }
}

/** Refuses a setting that is not above 0. */
export function checkRates(settings: Readonly<Record<string, number>>): void {
  for (const [name, value] of Object.entries(settings))
    if (!(value > 0)) throw new RangeError(`${name} is ${value}, but it must be above 0.`);
}

/** Fills in the defaults and checks the ranges. */
export function resolveSettings(options: TrainingSettings): Required<TrainingSettings> {
  const { steps, batchSize = 64, learningRate = 1e-4, warmup = 0, decay = 'none', clipNorm = 0 } = options;
  const { dropout = 0.1, bucketing = true, evaluateEvery = 500, patience = 5, seed = 0 } = options;
  checkCounts({ steps, batchSize, evaluateEvery, patience });
  if (!(dropout >= 0 && dropout < 1)) throw new RangeError(`dropout is ${dropout}, but it must be from 0 to below 1.`);
  checkRates({ learningRate });
  return { steps, batchSize, learningRate, warmup, decay, clipNorm, dropout, bucketing, evaluateEvery, patience, seed };
}

/** The learning rate of a step, counted from 1. */
export function learningRateAt(
  step: number,
  { learningRate, warmup, decay, steps }: Required<TrainingSettings>,
): number {
  if (step <= warmup) return (learningRate * step) / warmup;
  return decay === 'linear' ? (learningRate * (steps - step + 1)) / (steps - warmup) : learningRate;
}
