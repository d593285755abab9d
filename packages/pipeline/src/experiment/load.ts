import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { PipelineError } from '../errors.js';
import { readJsonObject } from '../recipe/json-object.js';
import { type Change, changesOf, loadChangedRecipe, type RecipeOptions } from '../recipe/load.js';
import { describeIssues } from '../recipe/problems.js';
import type { Recipe } from '../recipe/schema.js';
import { METRIC_NAMES } from '../scoring/metrics.js';

const VERSION = 1;
const COLUMNS = [...METRIC_NAMES, 'sari-add', 'edge-recall'] as const;

/** What an experiment can measure. */
export type Column = (typeof COLUMNS)[number];

/** The row of the input unchanged, which every table has. */
export const COPY = 'copy';

/** The name of a variant's run folder. */
export const folderOf = (name: string): string => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');

const settings = z.record(z.string().min(1), z.unknown()).default({});

const experimentSchema = z
  .strictObject({
    version: z.literal(VERSION, `this release reads version ${VERSION}`),
    description: z.string().optional(),
    recipe: z.string().min(1),
    set: settings,
    metrics: z.array(z.enum(COLUMNS)).min(1).default(['sari', 'sari-add', 'bleu', 'copies', 'facts']),
    variants: z.array(z.strictObject({ name: z.string(), set: settings, optional: z.boolean().default(false) })).min(1),
  })
  .superRefine(({ variants }, context) => {
    const folders = variants.map(({ name }) => folderOf(name));
    const taken = folders.findIndex((folder, i) => ['', COPY, ...folders.slice(0, i)].includes(folder));
    const message = `give it letters or digits that differ from every other name's, and from ${COPY}`;
    if (taken >= 0) context.addIssue({ code: 'custom', path: ['variants', taken, 'name'], message });
  });

/** One condition of an experiment. */
export interface Variant {
  readonly name: string;
  readonly recipe: Recipe;
}

/** Variants of one recipe, and what to compare them on. The others are tested against the first. */
export interface Experiment {
  readonly metrics: readonly Column[];
  readonly variants: readonly Variant[];
}

/** Options of {@link loadExperiment}. `set` applies to every variant, after the file's own changes. */
export interface ExperimentOptions extends RecipeOptions {
  /** The names of the variants to take, or `all`. Default: those that are not optional. */
  readonly variants?: readonly string[] | 'all';
}

/** Reads an experiment, and checks the recipe of each variant that is taken. */
export async function loadExperiment(file: string, options: ExperimentOptions = {}): Promise<Experiment> {
  const { written, placeOf } = await readJsonObject(file, 'An experiment');
  const result = experimentSchema.safeParse(written, { reportInput: true });
  if (!result.success) {
    const problems = describeIssues(result.error.issues, z.toJSONSchema(experimentSchema, { io: 'input' }));
    const lines = problems.map(({ key, message }) => `${placeOf(key)}: "${key.join('.')}" ${message}`);
    throw new PipelineError('KBA_BAD_RECIPE', lines.join('\n'));
  }
  const { recipe, set, metrics, variants: all } = result.data;
  const { variants: wanted = all.flatMap(({ name, optional }) => (optional ? [] : name)) } = options;
  const names = all.map(({ name }) => name);
  const fail = (problem: string): never => {
    throw new PipelineError('KBA_BAD_RECIPE', `${file}: ${problem}. Choose from ${names.join(', ')}.`);
  };
  const places = (wanted === 'all' ? names : wanted).map((name) => {
    const place = names.map(folderOf).indexOf(folderOf(name));
    return place >= 0 ? place : fail(`there is no variant "${name}"`);
  });
  if (places.length === 0) fail('no variant is chosen');

  const folder = dirname(file);
  const changesAt = (where: string[], values: Record<string, unknown>): Change[] =>
    Object.entries(values).map(([key, value]) => ({ key, value, folder, place: placeOf([...where, 'set', key]) }));
  const variants: Variant[] = [];
  for (const place of new Set(places)) {
    const own = changesAt(['variants', String(place)], all[place].set);
    const changes = [...changesAt([], set), ...own, ...changesOf(options.set)];
    variants.push({
      name: names[place],
      recipe: await loadChangedRecipe(resolve(folder, recipe), changes, options.data),
    });
  }
  return { metrics, variants };
}
