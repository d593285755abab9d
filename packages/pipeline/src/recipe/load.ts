import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readText } from '@kba/corpus/node';
import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { PipelineError } from '../errors.js';
import { mapPaths } from './paths.js';
import { describeIssues, type RecipeProblem } from './problems.js';
import { type Recipe, recipeSchema } from './schema.js';

/** Options of {@link loadRecipe}. */
export interface RecipeOptions {
  /** The folder that `{data}` stands for. Default: `$KBA_DATA`. */
  readonly data?: string;
  /** Values that replace the file's, by dotted key. `null` removes a key. Paths here are relative to the process. */
  readonly set?: Readonly<Record<string, unknown>>;
}

const DATA = /^\{data\}[\\/]/;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function withValue(node: unknown, [name, ...rest]: readonly string[], value: unknown): unknown {
  const { [name]: earlier, ...others } = isObject(node) ? node : {};
  if (rest.length > 0) return { ...others, [name]: withValue(earlier, rest, value) };
  return value === null ? others : { ...others, [name]: value };
}

/** Reads and checks a recipe, fills in its defaults, and makes its paths absolute. */
export async function loadRecipe(
  file: string,
  { data = process.env.KBA_DATA, set = {} }: RecipeOptions = {},
): Promise<Recipe> {
  const text = await readText(file);
  const lineAt = (offset: number): string => `${file}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const faults: ParseError[] = [];
  const written: unknown = parse(text, faults, { allowTrailingComma: true });
  if (faults.length > 0 || !isObject(written)) {
    const fault = faults[0]
      ? printParseErrorCode(faults[0].error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'object expected';
    throw new PipelineError(
      'KBA_BAD_RECIPE',
      `${lineAt(faults[0]?.offset ?? 0)}: ${fault}. A recipe is one JSON object.`,
    );
  }

  const setterOf = (key: string): string | undefined =>
    Object.keys(set).find((name) => `${key}.`.startsWith(`${name}.`) || name.startsWith(`${key}.`));

  function fail(problems: readonly RecipeProblem[]): never {
    const tree = parseTree(text);
    const placeOf = (key: readonly string[]): string => {
      const node = tree && findNodeAtLocation(tree, [...key]);
      return node || key.length === 0 ? lineAt(node?.offset ?? 0) : placeOf(key.slice(0, -1));
    };
    const lines = problems.map(({ key, message }) => {
      const setter = setterOf(key.join('.'));
      return `${setter ? `--set ${setter}` : placeOf(key)}: "${key.join('.')}" ${message}`;
    });
    throw new PipelineError('KBA_BAD_RECIPE', lines.join('\n'));
  }

  const changed = Object.entries(set).reduce<unknown>(
    (all, [key, value]) => withValue(all, key.split('.'), value),
    written,
  );
  const result = recipeSchema.safeParse(changed, { reportInput: true });
  if (!result.success) fail(describeIssues(result.error.issues));

  return mapPaths(result.data, (path, key, isModel) => {
    if (DATA.test(path)) {
      if (data) return resolve(data, path.replace(DATA, ''));
      fail([{ key: key.split('.'), message: 'is under {data}. Name that folder with --data or KBA_DATA.' }]);
    }
    const absolute = resolve(setterOf(key) ? '.' : dirname(file), path);
    return isModel && !existsSync(absolute) ? path : absolute;
  });
}
