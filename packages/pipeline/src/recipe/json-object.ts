import { readText } from '@kba/corpus/node';
import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { PipelineError } from '../errors.js';

/** Whether a value is a JSON object. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A file's object, and the file and line of a key in it, or of the nearest key above that. */
interface JsonObject {
  readonly written: Record<string, unknown>;
  placeOf(key: readonly string[]): string;
}

/** Reads a file that holds one JSON object, with comments and trailing commas allowed. Errors call it `what`. */
export async function readJsonObject(file: string, what: string): Promise<JsonObject> {
  const text = await readText(file);
  const lineAt = (offset: number): string => `${file}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const faults: ParseError[] = [];
  const written: unknown = parse(text, faults, { allowTrailingComma: true });
  if (faults.length > 0 || !isObject(written)) {
    const code = faults[0] ? printParseErrorCode(faults[0].error) : 'ObjectExpected';
    const fault = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    throw new PipelineError(
      'KBA_BAD_RECIPE',
      `${lineAt(faults[0]?.offset ?? 0)}: ${fault}. ${what} is one JSON object.`,
    );
  }
  const tree = parseTree(text);
  const placeOf = (key: readonly string[]): string => {
    const node =
      tree &&
      findNodeAtLocation(
        tree,
        key.map((name) => (/^\d+$/.test(name) ? Number(name) : name)),
      );
    return node || key.length === 0 ? lineAt(node?.offset ?? 0) : placeOf(key.slice(0, -1));
  };
  return { written, placeOf };
}
