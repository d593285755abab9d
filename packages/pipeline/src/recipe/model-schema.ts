import { z } from 'zod';
import { count, names, path } from './fields.js';

/** The `model` of a recipe. */
export const model = z
  .strictObject({
    from: path
      .optional()
      .describe(
        'The hub id or folder of a T5 model, an adapter or a kba model to start from. It sets the sizes and tokenizer.',
      ),
    lora: z
      .strictObject({
        rank: count.optional().describe("Default 8. The adapter's size grows with it."),
        alpha: z
          .number()
          .positive()
          .optional()
          .describe('The update is scaled by alpha / rank. Default: twice the rank.'),
        targets: names
          .optional()
          .describe('The dense layers to adapt, such as ["q", "v"]. Default: all but the output.'),
      })
      .optional()
      .describe('Train a new LoRA adapter on a T5 model, in place of all its weights.'),
    basePrecision: z
      .enum(['float32', 'int8'])
      .optional()
      .describe(
        'How the weights under an adapter are multiplied in training. int8 is faster on a CPU. Default float32.',
      ),
    prompts: z
      .strictObject({ lay: z.string(), expert: z.string() })
      .optional()
      .describe('The words that ask a T5 model for each style.'),
    type: z
      .enum(['transformer', 'gtrxl'])
      .optional()
      .describe('gtrxl is the Gated Transformer-XL of Abegg 2020. Default transformer.'),
    segment: count.optional().describe('For gtrxl, the tokens in a segment. Default 32.'),
    memory: z
      .int()
      .min(0)
      .optional()
      .describe('For gtrxl, the earlier tokens that a segment sees. Default: a segment.'),
    bert: path
      .optional()
      .describe('The hub id or folder of a BERT, whose last four layers feed the encoder. It sets the tokenizer.'),
    layers: count.default(4).describe('Layers in the encoder, and in the decoder.'),
    heads: count.default(4).describe('Attention heads.'),
    hidden: count.default(256).describe('The hidden size. Time grows with its square.'),
    feedForward: count.optional().describe('The inner size of a feed-forward layer. Default: four times hidden.'),
    maxLength: count.default(100).describe('The most tokens in a sentence. Longer ones are left out of training.'),
    copyGate: z.boolean().default(false).describe('Let the decoder point at source tokens. Not in the paper.'),
  })
  .refine(({ hidden, heads }) => hidden % heads === 0, { error: 'hidden must be a multiple of heads' })
  .refine(({ from, type, bert }) => !(from && (type || bert)), {
    error: 'type and bert are for a new model, so leave from out',
  })
  .refine(({ type, segment, memory }) => type === 'gtrxl' || (segment ?? memory) === undefined, {
    error: 'segment and memory need the type gtrxl',
  })
  .refine(({ from, lora, prompts, basePrecision }) => from || !(lora || prompts || basePrecision), {
    error: 'lora, prompts and basePrecision need a T5 model in from',
  });
