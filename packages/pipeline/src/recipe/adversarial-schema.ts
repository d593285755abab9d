import { z } from 'zod';
import { REWARD_NAMES } from '../rewards.js';
import { count, paths, training } from './fields.js';

const discriminator = z.strictObject({
  steps: count.default(500).describe("The most steps of pretraining on the generator's samples."),
  batchSize: count.default(32).describe('Sources in a step of pretraining.'),
  learningRate: z.number().positive().default(1e-3).describe("Adam's learning rate, in pretraining and afterwards."),
  evaluateEvery: count.default(50).describe('Steps of pretraining between measurements of the held-out loss.'),
  patience: count.default(3).describe('Stop pretraining after this many evaluations without a lower loss.'),
  embedding: count.default(32).describe('The width of its token embeddings.'),
  channels: count.default(16).describe('The channels of its first layer. Time grows with its square.'),
});

/** The `adversarial` of a recipe. */
export const adversarial = z
  .strictObject({
    steps: count.describe('The most rounds of REINFORCE, teacher forcing and the discriminator.'),
    reward: z
      .record(z.string().min(1), z.number())
      .default({ discriminator: 1, bleu: 1, sari: 1 })
      .describe(`The weight of each reward: ${REWARD_NAMES.join(', ')}, or those of modules. {} is likelihood alone.`),
    modules: paths.optional().describe('JavaScript files whose named exports are rewards. They are run as they are.'),
    batchSize: count.default(16).describe('Sources in a step.'),
    samples: z
      .int()
      .min(2)
      .default(4)
      .describe("Outputs drawn for each source. The others' mean is each one's baseline."),
    teacherForcing: z.boolean().default(true).describe("Follow each REINFORCE step with one on people's rewrites."),
    learningRate: training.learningRate,
    warmup: training.warmup,
    decay: training.decay,
    clipNorm: z.number().min(0).default(1).describe('The largest L2 norm of the gradient. 0 is no clipping.'),
    dropout: training.dropout.describe('Dropout in teacher forcing.'),
    evaluateEvery: count.default(50).describe('Steps between evaluations.'),
    patience: count.default(5).describe('Stop after this many evaluations in which neither side improved.'),
    validationSize: count.default(256).describe('The most held-out pairs that an evaluation decodes.'),
    discriminator: discriminator.prefault({}),
  })
  .refine(({ reward, teacherForcing }) => teacherForcing || Object.values(reward).some(Boolean), {
    error: 'give a reward, or keep teacherForcing',
  })
  .describe('Adversarial training, as in Abegg 2020, on the pairs of fine-tuning and after it.');
