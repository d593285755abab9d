import { z } from 'zod';

/** A path, relative to the recipe. */
export const path = z.string().min(1);
/** One path or several. */
export const paths = z.union([path, z.array(path)], 'expected a path or a list of paths');
/** A whole number from 1. */
export const count = z.int().min(1);
/** From 0 to below 1. */
export const share = z.number().min(0).lt(1);
/** The name of a task. */
export const task = z.string().min(1);
/** A list of names. */
export const names = z.array(z.string().min(1));

/** The settings of a stage that trains by likelihood. */
export const training = {
  steps: count.describe('The most steps to take.'),
  batchSize: count.default(64).describe('Examples in a step, rounded down to a multiple of the number of tasks.'),
  learningRate: z.number().positive().default(1e-4).describe("Adam's learning rate."),
  warmup: z.int().min(0).default(0).describe('Steps over which the rate rises from zero.'),
  decay: z.enum(['none', 'linear']).default('none').describe('linear lowers the rate to zero at the last step.'),
  clipNorm: z.number().min(0).default(0).describe('The largest L2 norm of the gradient. 0 is no clipping.'),
  dropout: share.default(0.1).describe('Dropout after the embeddings and each sublayer.'),
  bucketing: z.boolean().default(true).describe('Batch sentences of like length, to save the time spent on padding.'),
  evaluateEvery: count.default(500).describe('Steps between measurements of the validation loss.'),
  patience: count.default(5).describe('Stop after this many evaluations without a lower validation loss.'),
};
