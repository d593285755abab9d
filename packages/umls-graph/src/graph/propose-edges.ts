import { createMatcher } from '../match/matcher.js';
import { isAcronym } from '../match/tokens.js';
import { STYLES, type Style } from '../style.js';
import type { DroppedConcept, Edge, TermGraph } from './graph.js';
import { faultOf, oneToOne } from './refine.js';

/** Options of {@link proposeEdges}. */
export interface ProposeOptions {
  /** The fewest pairs in which one phrase must replace the other. Default 3. */
  readonly minVotes?: number;
  /** Phrases within this Levenshtein distance, inclusive, are variants of one another. Default 4. */
  readonly variantDistance?: number;
}

const LONGEST_PHRASE = 4;
const LONGEST_SENTENCE = 200;
/** A word in more than this share of sentences holds them together, whatever the field: "the", "of", "was". */
const GLUE_SHARE = 0.05;
/** The least share of a phrase's replacements that its partner must have, on the side where that share is higher. */
const LOYALTY = 0.3;

/** However frequent, these are part of a phrase: "insufficient" is not "enough". */
const NEGATION = /^(not?|nor|none|never)$/;

const wordsOf = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}\p{M}]+(?:[-‐‑'’][\p{L}\p{N}]+)*|\S/gu) ?? [])
    .slice(0, LONGEST_SENTENCE)
    .map((word) => (isAcronym(word) ? word : word.toLowerCase()).replace(/[‐‑]/g, '-'));

/** The stretches of two sentences that stand in each other's place, between their longest common subsequence. */
function replacements(a: readonly string[], b: readonly string[]): string[][][] {
  const width = b.length + 1;
  const common = new Uint8Array((a.length + 1) * width); // Of what follows each two positions.
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i * width + j] =
        a[i] === b[j]
          ? common[(i + 1) * width + j + 1] + 1
          : Math.max(common[(i + 1) * width + j], common[i * width + j + 1]);
    }
  }
  const found: string[][][] = [[[], []]];
  for (let [i, j] = [0, 0]; i < a.length || j < b.length; ) {
    if (a[i] === b[j]) {
      found.push([[], []]);
      [i, j] = [i + 1, j + 1];
    } else if (j === b.length || (i < a.length && common[(i + 1) * width + j] >= common[i * width + j + 1]))
      found[found.length - 1][0].push(a[i++]);
    else found[found.length - 1][1].push(b[j++]);
  }
  return found;
}

const add = (counts: Map<string, number>, key: string, count = 1): void =>
  void counts.set(key, (counts.get(key) ?? 0) + count);

/**
 * Proposes a graph with no lexicon: the phrases that keep replacing each other in aligned or mined sentences. Some are
 * habits of wording and some are wrong, so have a person review its table before it is used.
 */
export function proposeEdges(
  pairs: Iterable<Readonly<Record<Style, string>>>,
  { minVotes = 3, variantDistance = 4 }: ProposeOptions = {},
): TermGraph {
  const texts = [...new Map(Array.from(pairs, (pair) => [`${pair.expert}\n${pair.lay}`, pair])).values()];
  const sentences = texts.map((pair) => STYLES.map((style) => wordsOf(pair[style])));
  // What is frequent on one side only may be a term, so a word counts where both sides of a pair have it.
  const shared = new Map<string, number>();
  for (const [expert, lay] of sentences) for (const word of new Set(expert)) if (lay.includes(word)) add(shared, word);
  const isGlue = (word: string): boolean =>
    word.length < 2 ||
    (word.length < 6 && !NEGATION.test(word) && (shared.get(word) ?? 0) > GLUE_SHARE * Math.max(60, texts.length));
  const phraseOf = (words: readonly string[]): string | undefined => {
    const core = words.slice(
      words.findIndex((word) => !isGlue(word)),
      words.findLastIndex((word) => !isGlue(word)) + 1,
    );
    return core.length > 0 && core.length <= LONGEST_PHRASE && core.every((word) => /^\p{L}/u.test(word))
      ? core.join(' ')
      : undefined;
  };

  const [votes, expertVotes, layVotes] = [0, 1, 2].map(() => new Map<string, number>());
  for (const [expertWords, layWords] of sentences) {
    const found = replacements(expertWords, layWords).map((sides) => sides.map(phraseOf));
    // A word that the other sentence has elsewhere was moved, not replaced.
    const isMoved = (phrase: string, other: readonly string[]): boolean =>
      phrase.split(' ').every((word) => other.includes(word));
    for (const key of new Set(
      found.flatMap(([expert, lay]) =>
        expert && lay && !isMoved(expert, layWords) && !isMoved(lay, expertWords) ? `${expert}\t${lay}` : [],
      ),
    )) {
      add(votes, key);
      add(expertVotes, key.split('\t')[0]);
      add(layVotes, key.split('\t')[1]);
    }
  }

  const kept = [...votes].flatMap(([key, count]) => {
    const [expert, lay] = key.split('\t');
    const isOneWay = count >= 2 * (votes.get(`${lay}\t${expert}`) ?? 0);
    const isLoyal = count >= LOYALTY * Math.min(expertVotes.get(expert) ?? 0, layVotes.get(lay) ?? 0);
    return count >= minVotes && isOneWay && isLoyal ? { expert, lay, count } : [];
  });
  const [inExpert, inLay] = STYLES.map((style) => {
    const [match, counts] = [
      createMatcher(
        kept.map((edge) => ({ term: edge[style] })),
        { variants: false },
      ),
      new Map<string, number>(),
    ];
    for (const pair of texts)
      for (const term of new Set(match(pair[style]).flatMap(({ entries }) => entries.map(({ term }) => term))))
        add(counts, term);
    return counts;
  });
  const [candidates, dropped] = [[] as Edge[], [] as DroppedConcept[]];
  for (const { expert, lay, count } of kept) {
    const side = (mentions = 0): { votes: number; mentions: number } => ({
      votes: count,
      mentions: Math.max(count, mentions),
    });
    const edge: Edge = {
      concept: `${expert} > ${lay}`,
      expert,
      lay,
      basis: 'pairs',
      evidence: { expert: side(inExpert.get(expert)), lay: side(inLay.get(lay)) },
    };
    const reason = faultOf(edge, variantDistance);
    if (reason) dropped.push({ ...edge, reason });
    else candidates.push(edge);
  }
  return oneToOne(candidates, dropped);
}
