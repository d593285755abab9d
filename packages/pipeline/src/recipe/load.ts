import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { PipelineError } from '../errors.js';
import { isObject, readJsonObject } from './json-object.js';
import { mapPaths } from './paths.js';
import { describeIssues, type RecipeProblem } from './problems.js';
import { type Recipe, recipeJsonSchema, recipeSchema } from './schema.js';

/** Options of {@link loadRecipe}. */
export interface RecipeOptions {
  /** The folder that `{data}` stands for. Default: `$KBA_DATA`. */
  readonly data?: string;
  /** Values that replace the file's, by dotted key. `null` removes a key. Paths here are relative to the process. */
  readonly set?: Readonly<Record<string, unknown>>;
}

const DATA = /^\{data\}[\\/]/;

function withValue(node: unknown, [name, ...rest]: readonly string[], value: unknown): unknown {
  const { [name]: earlier, ...others } = isObject(node) ? node : {};
  if (rest.length > 0) return { ...others, [name]: withValue(earlier, rest, value) };
  return value === null ? others : { ...others, [name]: value };
}

/** A value that replaces a recipe's, with what errors call its place and the folder that its paths start from. */
export interface Change {
  readonly key: string;
  readonly value: unknown;
  readonly place: string;
  readonly folder: string;
}

/** The changes of a {@link RecipeOptions.set}. */
export const changesOf = (set: RecipeOptions['set'] = {}): Change[] =>
  Object.entries(set).map(([key, value]) => ({ key, value, place: `--set ${key}`, folder: '.' }));

/** Reads and checks a recipe, fills in its defaults, and makes its paths absolute. */
export function loadRecipe(file: string, { data, set }: RecipeOptions = {}): Promise<Recipe> {
  return loadChangedRecipe(file, changesOf(set), data);
}

/** {@link loadRecipe}, with some changes made in turn. */
export async function loadChangedRecipe(
  file: string,
  changes: readonly Change[],
  data = process.env.KBA_DATA,
): Promise<Recipe> {
  const { written, placeOf } = await readJsonObject(file, 'A recipe');
  const setting = (key: string): Change | undefined =>
    changes.findLast((change) => `${key}.`.startsWith(`${change.key}.`) || change.key.startsWith(`${key}.`));

  function fail(problems: readonly RecipeProblem[]): never {
    const lines = problems.map(({ key, message }) => {
      const name = key.join('.');
      return `${setting(name)?.place ?? placeOf(key)}: "${name}" ${message}`;
    });
    throw new PipelineError('KBA_BAD_RECIPE', lines.join('\n'));
  }

  const changed = changes.reduce<unknown>((all, { key, value }) => withValue(all, key.split('.'), value), written);
  const result = recipeSchema.safeParse(changed, { reportInput: true });
  if (!result.success) fail(describeIssues(result.error.issues, recipeJsonSchema()));

  return mapPaths(result.data, (path, key, isModel) => {
    if (DATA.test(path)) {
      if (data) return resolve(data, path.replace(DATA, ''));
      fail([{ key: key.split('.'), message: 'is under {data}. Name that folder with --data or KBA_DATA.' }]);
    }
    const absolute = resolve(setting(key)?.folder ?? dirname(file), path);
    return isModel && !existsSync(absolute) ? path : absolute;
  });
}
