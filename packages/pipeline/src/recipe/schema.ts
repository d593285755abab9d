import { z } from 'zod';
import { TASK_NAMES } from '../tasks.js';

/** The current version of the recipe format. */
export const RECIPE_VERSION = 1;

const path = z.string().min(1);
const paths = z.union([path, z.array(path)], 'expected a path or a list of paths');
const count = z.int().min(1);
const share = z.number().min(0).lt(1);
const task = z.string().min(1);
const names = z.array(z.string().min(1));

const training = {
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

const corpus = z
  .strictObject({
    expert: paths.default([]).describe('Files of expert sentences: plain lines, TSV, CSV or JSON Lines.'),
    lay: paths.default([]).describe('Files of lay sentences.'),
    labelled: paths.default([]).describe("Files whose sentences carry their own style, such as MSD's train.txt."),
  })
  .refine(({ expert, lay, labelled }) => labelled.length > 0 || (expert.length > 0 && lay.length > 0), {
    error: 'give both expert and lay, or labelled',
  });

const graph = z
  .strictObject({
    lexicon: paths
      .default([])
      .describe(
        "UMLS, CHV, OBO, TSV or CSV lexicons. With none, the corpus's own annotations are used, if it has any.",
      ),
    file: path.optional().describe('A graph that is ready, as JSON or as a reviewed table, in place of a lexicon.'),
    method: z
      .enum(['vote', 'labels', 'both'])
      .optional()
      .describe("What pairs the terms: the corpus's vote (the default), the lexicon's labels, or both."),
    variantDistance: z.int().min(0).default(4).describe('Terms within this Levenshtein distance make no edge.'),
    minVotes: count.optional().describe('The votes that each phrasing of a voted edge needs. Default 1.'),
    approximate: z
      .number()
      .positive()
      .max(1)
      .optional()
      .describe('Also count terms that are at least this similar. It is slow, and confuses some.'),
    languages: names.optional().describe('The languages of UMLS to read. Default ["ENG"], and [] is all.'),
    sources: names.optional().describe('The sources of UMLS to read. Default: all.'),
    semanticTypes: names.optional().describe('Keep concepts of these semantic types, by id or name. It needs MRSTY.'),
    suppressed: z.boolean().optional().describe('Also read suppressed and disparaged terms.'),
  })
  .refine(({ lexicon, file }) => !(file && lexicon.length > 0), { error: 'give lexicon or file, not both' });

const noise = z.strictObject({
  tasks: z
    .array(task)
    .min(1)
    .refine((tasks) => new Set(tasks).size === tasks.length, { error: 'name each task once' })
    .default(['kba', 'mask', 'switch', 'delete'])
    .describe(`The pretraining tasks: ${TASK_NAMES.join(', ')}, or those of modules. ["copy"] is the Basic condition.`),
  modules: paths
    .optional()
    .describe('JavaScript files whose default export is a task, or a list. They are run as they are.'),
  rate: z.number().min(0).max(1).default(0.15).describe('The share of words that a task corrupts.'),
  swapProbability: z.number().positive().max(1).optional().describe('The chance that kba swaps a term. Default 1.'),
  minPerEdge: count
    .optional()
    .describe('The fewest kba examples of each edge, in each direction and draw. Not in the paper.'),
  draws: count.default(1).describe('How many times noise is drawn for each sentence. Time and disk grow with it.'),
  heldOut: share.default(0.01).describe('The share of sentences kept for the validation loss.'),
});

const vectors = z.strictObject({
  expert: path.describe("One row for each line of the run's corpus/expert.txt."),
  lay: path.describe("One row for each line of the run's corpus/lay.txt."),
  dimensions: count.default(1024).describe('Values in a row.'),
  type: z.enum(['float32', 'float16']).default('float32').describe('The type of a value.'),
});

const mine = z
  .strictObject({
    embedder: path
      .optional()
      .describe('lexical (the default), the hub id or folder of an ONNX embedding model, or lexical+MODEL.'),
    vectors: vectors.optional().describe("Vectors from files in LASER's layout, in place of an embedder."),
    k: count.default(4).describe('The neighbours that a margin compares with.'),
    threshold: z.number().optional().describe("Pairs must have a higher margin. Default: the embedder's own, or 1.06."),
  })
  .refine(({ embedder, vectors }) => !(embedder && vectors), { error: 'give embedder or vectors, not both' });

const tokenizer = z
  .strictObject({
    from: path.optional().describe('The hub id or folder of a WordPiece tokenizer. With none, one is learned.'),
    size: count.optional().describe('The size of a learned vocabulary. Default 8000. Larger makes each step slower.'),
    lowercase: z
      .boolean()
      .optional()
      .describe("Fold case. Default: false if learned, and otherwise the tokenizer's own."),
  })
  .refine(({ from, size }) => !(from && size), { error: 'give from or size, not both' });

const model = z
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
    layers: count.default(4).describe('Layers in the encoder, and in the decoder.'),
    heads: count.default(4).describe('Attention heads.'),
    hidden: count.default(256).describe('The hidden size. Time grows with its square.'),
    feedForward: count.optional().describe('The inner size of a feed-forward layer. Default: four times hidden.'),
    maxLength: count.default(100).describe('The most tokens in a sentence. Longer ones are left out of training.'),
    copyGate: z.boolean().default(false).describe('Let the decoder point at source tokens. Not in the paper.'),
  })
  .refine(({ hidden, heads }) => hidden % heads === 0, { error: 'hidden must be a multiple of heads' })
  .refine(({ from, lora, prompts, basePrecision }) => from || !(lora || prompts || basePrecision), {
    error: 'lora, prompts and basePrecision need a T5 model in from',
  });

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
  })
  .refine(({ pairs, from }) => !pairs !== !from, { error: 'give pairs or from, and not both' });

const finetune = z.strictObject({
  ...training,
  heldOut: share.default(0.05).describe('The share of mined pairs kept for the validation loss.'),
  rehearse: z.array(task).default([]).describe('Pretraining tasks that stay in each batch. Not in the paper.'),
  mix: z
    .array(mixPart)
    .min(1)
    .optional()
    .describe("Checked pairs to train on, in place of the paper's transfer and reconstruction of the mined ones."),
});

const score = z.strictObject({
  pairs: path.describe("Aligned sentences that the model has not seen: expert and lay fields, or MSD's test.txt."),
  to: z
    .array(z.enum(['lay', 'expert']))
    .min(1)
    .default(['lay', 'expert'])
    .describe('The styles to rewrite into.'),
});

/** What a recipe may hold. */
export const recipeSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(RECIPE_VERSION, `this release reads version ${RECIPE_VERSION}`).describe('The recipe format.'),
    description: z.string().optional().describe('Shown at the top of the report.'),
    seed: z.int().default(0).describe('Decides the noise, the first weights, the data order and dropout.'),
    corpus,
    graph: graph.prefault({}),
    noise: noise.prefault({}),
    mine: mine.prefault({}),
    tokenizer: tokenizer.prefault({}),
    model: model.prefault({}),
    pretrain: z.strictObject({
      ...training,
      steps: z.int().min(0).describe('The most steps to take. 0 skips pretraining.'),
    }),
    finetune,
    score,
  })
  .superRefine(({ noise, pretrain, finetune }, context) => {
    const fail = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
    if (!noise.modules && noise.tasks.some((name) => !TASK_NAMES.includes(name))) {
      fail(['noise', 'tasks'], `choose from ${TASK_NAMES.join(', ')}, or add a task through noise.modules`);
    }
    if (finetune.rehearse.some((name) => !noise.tasks.includes(name))) {
      fail(['finetune', 'rehearse'], 'name only tasks that are in noise.tasks');
    }
    const tooSmall = 'make it at least the number of tasks';
    if (pretrain.batchSize < noise.tasks.length) fail(['pretrain', 'batchSize'], tooSmall);
    if (finetune.batchSize < 2 + finetune.rehearse.length) fail(['finetune', 'batchSize'], tooSmall);
  })
  .meta({
    title: 'kba recipe',
    description: 'Paths are relative to the recipe. One that starts with {data}/ is under --data or KBA_DATA.',
  });

/** A recipe with its defaults filled in. */
export type Recipe = z.output<typeof recipeSchema>;

/** The JSON Schema of a recipe, for editors. */
export function recipeJsonSchema(): object {
  return z.toJSONSchema(recipeSchema, { io: 'input' });
}
