import { alignSentences } from './align-sentences.js';
import { compareQuantities } from './compare-quantities.js';
import { compareDirections, compareGlosses } from './directions.js';
import { createTermComparison, createTermMarker, type Equivalents } from './equivalents.js';
import { compareFrequencies } from './frequencies.js';
import { compareHedges } from './hedges.js';
import { compareNames } from './names.js';
import { compareNegations } from './negations.js';
import { Passage } from './passage.js';
import type { Problem } from './problem.js';
import { restoreTerms, setGlossesAside } from './restore-terms.js';
import { compareRoutes } from './routes.js';
import { compareSides } from './sides.js';
import { readWords } from './words.js';

/** Options of the fact check. */
export interface FactCheckOptions {
  /**
   * Terms with their meanings, such as a glossary's. With them the check follows a term through a rewrite: it sees
   * that "thrombocytopenia" is not "a high platelet count".
   */
  readonly equivalents?: Equivalents;
}

/** Lists the facts that differ between a source and its rewrite, in the order of the source. */
export type FactCheck = (source: string, output: string) => Problem[];

const COMPARISONS = [
  compareQuantities,
  compareFrequencies,
  compareRoutes,
  compareNegations,
  compareHedges,
  compareDirections,
  compareSides,
  compareNames,
  compareGlosses,
];

/** Builds a {@link checkFacts} that reads its equivalents once, for use on many texts. */
export function createFactCheck({ equivalents = [] }: FactCheckOptions = {}): FactCheck {
  const pairs = [...equivalents];
  const [markTerms, comparisons] = [createTermMarker(pairs), [...COMPARISONS, createTermComparison(pairs)]];
  return (source, output) => {
    if (source === output) return [];
    const groups = alignSentences(markTerms(readWords(source)), markTerms(readWords(output)));
    return groups.flatMap(([before, after]) => {
      const rewritten = restoreTerms(before, setGlossesAside(before, after));
      const passages = [new Passage(restoreTerms(rewritten, before)), new Passage(rewritten)] as const;
      if (passages[0].keys === passages[1].keys) return compareGlosses(passages);
      const place = (found: Problem): number => found.source?.start ?? source.length + (found.output?.start ?? 0);
      return comparisons.flatMap((compare) => compare(passages)).sort((a, b) => place(a) - place(b));
    });
  };
}

/**
 * Compares the numbers, units, frequencies, routes, bounds, negations, hedges, directions, sides and names of an
 * English text with those of its rewrite, each by what it describes. Sentences may have been split, joined or moved.
 * It works from word lists, so an empty result does not prove a rewrite right.
 */
export function checkFacts(source: string, output: string, options?: FactCheckOptions): Problem[] {
  return createFactCheck(options)(source, output);
}
