import type { Style } from '@kba/corpus';
import type { Rewriter } from '@kba/rewriter';
import { distance } from 'fastest-levenshtein';
import { isJunk } from './tidy-text.js';

/** Why a pair is left out of training, in the words of a report. */
export const FAULTS = {
  tested: 'in the test set',
  junk: 'junk',
  length: 'far longer or shorter',
  similar: 'too alike',
  facts: 'a changed fact',
  guessed: 'a guessed abbreviation',
} as const;

/** A reason to leave a pair out. */
export type Fault = keyof typeof FAULTS;

// Beyond these, a target summarises, or tells what only the rest of its document says.
const [SHORTEST, LONGEST] = [0.5, 1.7];

const ABBREVIATION = /\b\p{Lu}{2,}[\p{Lu}\d]*/gu;

/** The abbreviations in an expert sentence that neither it nor the glossary explains. */
async function unexplained(expert: string, glossary: Rewriter): Promise<string[]> {
  const { warnings } = await glossary.rewrite(expert);
  return warnings.flatMap(({ start, end }) => expert.slice(start, end).match(ABBREVIATION) ?? []);
}

/** Why a model should not learn to rewrite one side of a pair as the side `to`, if a reason can be found. */
export async function findFault(
  pair: Readonly<Record<Style, string>>,
  { to, maxSimilarity, glossary }: { to: Style; maxSimilarity: number; glossary: Rewriter },
): Promise<Fault | undefined> {
  const { expert, lay } = pair;
  const [input, target] = to === 'lay' ? [expert, lay] : [lay, expert];
  if (isJunk(input) || isJunk(target)) return 'junk';
  if (target.length < SHORTEST * input.length || target.length > LONGEST * input.length) return 'length';
  if (1 - distance(expert, lay) / Math.max(expert.length, lay.length) >= maxSimilarity) return 'similar';
  // A statistic that a lay writer dropped is only a note. The other way round, it is a number out of nowhere.
  const problems = [...glossary.check(input, target), ...(to === 'lay' ? [] : glossary.check(expert, lay))];
  if (problems.some(({ severity }) => severity === 'error' || to === 'expert')) return 'facts';
  // A writer who had the whole document spelled it out. A model that has one sentence would make something up.
  const needed = to === 'lay' ? await unexplained(expert, glossary) : (expert.match(ABBREVIATION) ?? []);
  return needed.every((abbreviation) => lay.includes(abbreviation)) ? undefined : 'guessed';
}
