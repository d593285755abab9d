import { z } from 'zod';
import { REWARD_NAMES } from '../rewards.js';
import { TASK_NAMES } from '../tasks.js';
import { adversarial } from './adversarial-schema.js';
import { count, names, path, paths, share, task, training } from './fields.js';
import { finetune } from './finetune-schema.js';
import { model } from './model-schema.js';

/** The current version of the recipe format. */
const RECIPE_VERSION = 1;

const corpus = z
  .strictObject({
    expert: paths.default([]).describe('Files of expert sentences: plain lines, TSV, CSV or JSON Lines.'),
    lay: paths.default([]).describe('Files of lay sentences.'),
    labelled: paths.default([]).describe("Files whose sentences carry their own style, such as MSD's train.txt."),
    pairs: paths.optional().describe('Files of aligned sentences, each side of which joins its style.'),
  })
  .refine(
    ({ expert, lay, labelled, pairs = [] }) =>
      labelled.length + pairs.length > 0 || (expert.length > 0 && lay.length > 0),
    {
      error: 'give both expert and lay, or labelled, or pairs',
    },
  );

const graph = z
  .strictObject({
    lexicon: paths
      .default([])
      .describe(
        "UMLS, CHV, OBO, TSV or CSV lexicons. With none, the corpus's own annotations are used, if it has any.",
      ),
    glossary: z.boolean().optional().describe("Add the medical glossary's terms to the lexicon."),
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
  .refine(({ lexicon, glossary, file }) => !(file && (glossary || lexicon.length > 0)), {
    error: 'give lexicon or file, not both',
  });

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
    adversarial: adversarial.optional(),
    score,
  })
  .superRefine(({ model, noise, pretrain, finetune, adversarial }, context) => {
    const fail = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
    if (!noise.modules && noise.tasks.some((name) => !TASK_NAMES.includes(name))) {
      fail(['noise', 'tasks'], `choose from ${TASK_NAMES.join(', ')}, or add a task through noise.modules`);
    }
    if (finetune.rehearse.some((name) => !noise.tasks.includes(name))) {
      fail(['finetune', 'rehearse'], 'name only tasks that are in noise.tasks');
    }
    if (finetune.steps + pretrain.steps === 0 && !adversarial && !model.from) {
      fail(['finetune', 'steps'], 'make it at least 1, since no other stage trains');
    }
    const unknown = Object.keys(adversarial?.reward ?? {}).find((name) => !REWARD_NAMES.includes(name));
    if (unknown && !adversarial?.modules) {
      const advice = `name only ${REWARD_NAMES.join(', ')}, or add a reward through adversarial.modules`;
      fail(['adversarial', 'reward'], advice);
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
