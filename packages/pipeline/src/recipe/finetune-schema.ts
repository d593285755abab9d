import { z } from 'zod';
import { path, share, task, training } from './fields.js';

const passes = (to: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).default(1).describe(`How often each pair is used toward ${to}. 0.2 uses a fifth of them once.`);

const mixPart = z
  .strictObject({
    pairs: path.optional().describe('A file of aligned sentences.'),
    from: z
      .enum(['mined', 'glossary'])
      .optional()
      .describe("The mined pairs, or the corpus's expert sentences beside the medical glossary's rewrites of them."),
    lay: passes('lay'),
    expert: passes('expert'),
    maxSimilarity: z
      .number()
      .positive()
      .max(1)
      .default(1)
      .describe('Leave out pairs whose sides are at least this alike, which teach a model to copy.'),
    checked: z.boolean().optional().describe('false keeps every pair as it is written, unless it is in the test set.'),
  })
  .refine(({ pairs, from }) => !pairs !== !from, { error: 'give pairs or from, and not both' });

/** The `finetune` of a recipe. */
export const finetune = z
  .strictObject({
    ...training,
    steps: z.int().min(0).describe('The most steps to take. 0 skips fine-tuning.'),
    share: z.number().positive().max(1).optional().describe('The share of the mined pairs to train on. Default 1.'),
    validation: path.optional().describe('With a mix, aligned sentences to validate on, in place of a share of it.'),
    heldOut: share.default(0.05).describe('The share of mined pairs kept for the validation loss.'),
    rehearse: z.array(task).default([]).describe('Pretraining tasks that stay in each batch. Not in the paper.'),
    mix: z
      .array(mixPart)
      .min(1)
      .optional()
      .describe("Checked pairs to train on, in place of the paper's transfer and reconstruction of the mined ones."),
  })
  .refine(({ mix, validation }) => mix || !validation, { error: 'validation needs a mix' })
  .refine(({ mix, share }) => !(mix && share), {
    error: 'share is for the mined pairs, so with a mix set its lay and expert',
  });
