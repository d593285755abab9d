import type { Site } from '../editor/site.js';
import { isNoun } from '../editor/word-classes.js';

const CONDITION = /^(!?)(?:([^_~]+) _|_ ([^~]+)|~([^_]+))$/;
const partsOf = (context: string): string[] => context.split(';').flatMap((part) => part.trim() || []);

/** Whether the `context` of an entry can be read. */
export const isValidContext = (context: string): boolean => partsOf(context).every((part) => CONDITION.test(part));

/** `#` is any number, and `*` at either end any letters. "mg" is also the end of "5mg". */
function isMatch(wanted: string, word: string | undefined): boolean {
  if (word === undefined) return false;
  if (wanted === '#') return /^[\d<>]/.test(word);
  if (wanted.endsWith('*')) return word.startsWith(wanted.slice(0, -1));
  if (wanted.startsWith('*')) return word.endsWith(wanted.slice(1));
  return word === wanted || (word.endsWith(wanted) && /^[\d.,]+$/.test(word.slice(0, -wanted.length)));
}

function compile(part: string): (site: Site) => boolean {
  const [, , before, after, near] = CONDITION.exec(part) ?? [];
  if (before === '^') return (site) => site.opensSentence;
  if (after === '_') return (site) => isNoun(site.next[0]);
  const phrases = (before ?? after ?? near)
    .toLowerCase()
    .split('|')
    .map((phrase) => phrase.trim().split(/\s+/));
  const startsAt = (words: readonly string[], at: number): boolean =>
    phrases.some((phrase) => phrase.every((wanted, i) => isMatch(wanted, words[at + i])));
  if (after) return ({ next }) => startsAt(next, /^[:=]$/.test(next[0]) ? 1 : 0);
  if (before) {
    return ({ previous }) =>
      phrases.some((phrase) => phrase.every((wanted, i) => isMatch(wanted, previous[phrase.length - 1 - i])));
  }
  return ({ previous, next }) =>
    [previous.toReversed(), next].some((words) => words.some((_, at) => startsAt(words, at)));
}

const compiled = new Map<string, (site: Site) => boolean>();

function compileContext(context: string): (site: Site) => boolean {
  const [wanted, barred] = [false, true].map((isBarred) =>
    partsOf(context)
      .filter((part) => part.startsWith('!') === isBarred)
      .map(compile),
  );
  return (site) => (wanted.length === 0 || wanted.some((holds) => holds(site))) && !barred.some((holds) => holds(site));
}

/** Whether a place meets a context: at least one of its plain conditions, and none of those that start with `!`. */
export function meetsContext(site: Site, context: string): boolean {
  const meets = compiled.get(context) ?? compileContext(context);
  compiled.set(context, meets);
  return meets(site);
}
