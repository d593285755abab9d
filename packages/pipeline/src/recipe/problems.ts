import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  items?: SchemaNode;
}

/** A fault in a recipe, at a key such as `['model', 'hidden']`. */
export interface RecipeProblem {
  readonly key: readonly string[];
  readonly message: string;
}

function keysOf({ properties = {}, items }: SchemaNode, parent: string[] = []): string[][] {
  if (items) return keysOf(items, parent);
  return Object.entries(properties).flatMap(([name, node]) => [[...parent, name], ...keysOf(node, [...parent, name])]);
}

function adviceFor(path: readonly string[], unknown: string, jsonSchema: object): string {
  const [known, parent] = [keysOf(jsonSchema), path.filter((name) => !/^\d+$/.test(name))];
  const apart = (name: string): number => distance(name.toLowerCase(), unknown.toLowerCase().replace(/[_-]/g, ''));
  const siblings = known.filter((key) => String(key.slice(0, -1)) === String(parent)).map((key) => key[key.length - 1]);
  const [closest] = siblings.toSorted((a, b) => apart(a) - apart(b));
  if (apart(closest) <= Math.max(1, closest.length / 3)) return `Did you mean "${closest}"?`;
  const elsewhere = known.filter((key) => apart(key[key.length - 1]) === 0).map((key) => `"${key.join('.')}"`);
  if (elsewhere.length > 0) return `Did you mean ${elsewhere.join(' or ')}?`;
  return `The keys here are ${siblings.filter((name) => name !== '$schema').join(', ')}.`;
}

/** Puts what the schema found into words, with the likely spelling of each unknown key. Those come first. */
export function describeIssues(issues: readonly z.core.$ZodIssue[], jsonSchema: object): RecipeProblem[] {
  const unknown: RecipeProblem[] = [];
  const others: RecipeProblem[] = [];
  for (const issue of issues) {
    const key = issue.path.map(String);
    if (issue.code === 'unrecognized_keys') {
      unknown.push(
        ...issue.keys.map((name) => ({
          key: [...key, name],
          message: `is not a known key. ${adviceFor(key, name, jsonSchema)}`,
        })),
      );
    } else if (issue.input === undefined && issue.code !== 'custom') {
      others.push({
        key,
        message: `is missing. Add it${issue.code === 'invalid_value' ? ` with the value ${issue.values}` : ''}.`,
      });
    } else {
      others.push({ key, message: `is not valid: ${issue.message.replace(/^[A-Z][a-z ]+: /, '')}.` });
    }
  }
  // A key that was misspelt is not also reported as missing.
  const isSuggested = ({ key }: RecipeProblem): boolean =>
    unknown.some(({ message }) => message.endsWith(`"${key.at(-1)}"?`));
  return [...unknown, ...others.filter((problem) => !isSuggested(problem))];
}
