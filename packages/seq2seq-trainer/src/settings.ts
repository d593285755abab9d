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

/** Fills in the defaults and checks the ranges. */
export function resolveSettings(options: TrainingSettings): Required<TrainingSettings> {
  const { steps, batchSize = 64, learningRate = 1e-4, warmup = 0, decay = 'none', clipNorm = 0 } = options;
  const { dropout = 0.1, bucketing = true, evaluateEvery = 500, patience = 5, seed = 0 } = options;
  for (const [name, value] of Object.entries({ steps, batchSize, evaluateEvery, patience })) {
    if (!Number.isInteger(value) || value < 1)
      throw new RangeError(`${name} is ${value}, but it must be a whole number from 1.`);
  }
  if (!(dropout >= 0 && dropout < 1)) throw new RangeError(`dropout is ${dropout}, but it must be from 0 to below 1.`);
  if (!(learningRate > 0)) throw new RangeError(`learningRate is ${learningRate}, but it must be above 0.`);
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
