import { groupBy } from '../group-by.js';
import type { LexiconEntry } from '../lexicon/entry.js';
import { createApproximateMatcher } from '../match/approximate-matcher.js';
import { createMatcher } from '../match/matcher.js';
import { termKey } from '../match/tokens.js';
import { otherStyle, STYLES, type Style } from '../style.js';
import { countPhrasings, type Phrasings, type StyledSentence } from './count-phrasings.js';
import type { DroppedConcept, DropReason, Edge, Evidence, TermGraph } from './graph.js';
import { alphabetical, faultOf, oneToOne } from './refine.js';
import { createSpeller } from './spelling.js';

/** Options of {@link buildGraph}. */
export interface BuildGraphOptions {
  /** The terms to look for. Without it, the sentences' own `mentions` are used. */
  readonly lexicon?: Iterable<LexiconEntry>;
  /**
   * `vote`, the default, is the paper's. `labels` pairs the terms that the lexicon labels expert and lay, and needs no
   * corpus. `both` takes the vote where it gives an edge that the labels do not reverse, and otherwise the labels.
   */
  readonly method?: 'vote' | 'labels' | 'both';
  /** Terms within this Levenshtein distance, inclusive, are variants of one another and make no edge. Default 4. */
  readonly variantDistance?: number;
  /** The fewest votes that each phrasing of a voted edge needs. Default 1. */
  readonly minVotes?: number;
  /** Also counts terms that are at least this similar, such as 0.8. See `createApproximateMatcher`. */
  readonly approximate?: number;
}

type Terms = Partial<Record<Style, string>>;

/** A phrasing's most frequent spelling. A tie goes to lower case. */
function spellingOf(phrasings: Phrasings, key: string): string | undefined {
  return [...(phrasings.get(key)?.spellings ?? [])].sort(([x, a], [y, b]) => b - a || alphabetical(y, x))[0]?.[0];
}

/** A style's most frequent phrasing. A tie goes to the one that the other style uses less, then by the alphabet. */
function vote(phrasings: Phrasings, style: Style): string | undefined {
  const other = otherStyle(style);
  const [best] = [...phrasings].sort(
    ([x, a], [y, b]) => b[style] - a[style] || a[other] - b[other] || alphabetical(x, y),
  );
  return best?.[1][style] ? spellingOf(phrasings, best[0]) : undefined;
}

const keysOf = (entries: readonly LexiconEntry[], style: Style): string[] =>
  entries.filter((entry) => entry.style === style).map(({ term }) => termKey(term));

/** The first expert term, and the lay term that the lay corpus uses most, or else the first. */
function label(entries: readonly LexiconEntry[], phrasings: Phrasings, spell: (term: string) => string): Terms {
  const [experts, lays] = STYLES.map((style) =>
    entries.filter((entry) => entry.style === style).map(({ term }) => term),
  );
  const votes = (term: string): number => phrasings.get(termKey(term))?.lay ?? 0;
  // A name that the lexicon also labels lay needs no other.
  const lay =
    lays.find((term) => termKey(term) === termKey(experts[0] ?? '')) ?? lays.toSorted((a, b) => votes(b) - votes(a))[0];
  const write = (term: string | undefined): string | undefined =>
    term && (spellingOf(phrasings, termKey(term)) ?? spell(term));
  return { expert: write(experts[0]), lay: write(lay) };
}

function isReversed({ expert = '', lay = '' }: Terms, entries: readonly LexiconEntry[]): boolean {
  const lays = keysOf(entries, 'lay');
  return lays.includes(termKey(expert)) && !lays.includes(termKey(lay));
}

function evidenceFor(terms: Terms, phrasings: Phrasings): Evidence {
  const [expert, lay] = STYLES.map((style) => ({
    votes: phrasings.get(termKey(terms[style] ?? ''))?.[style] ?? 0,
    mentions: [...phrasings.values()].reduce((total, phrasing) => total + phrasing[style], 0),
  }));
  return { expert, lay };
}

/**
 * Builds the term graph. The vote is the edge refinement of Xu et al. 2022: keep the concepts seen in both styles, take
 * each style's most frequent phrasing, and drop grammatical variants. No term is in two edges. Each concept that was
 * seen, or that labels were wanted for and has a lay one, is either an edge or dropped with a reason.
 */
export function buildGraph(corpus: Iterable<StyledSentence>, options: BuildGraphOptions = {}): TermGraph {
  const { method = 'vote', variantDistance = 4, minVotes = 1, approximate } = options;
  if (!['vote', 'labels', 'both'].includes(method))
    throw new RangeError(`method is "${method}", but it must be vote, labels or both.`);
  if (!options.lexicon && method !== 'vote')
    throw new RangeError(`The method ${method} reads a lexicon's labels. Give a lexicon.`);
  const lexicon = [...(options.lexicon ?? [])];
  const spell = createSpeller(lexicon.map(({ term }) => term));
  const match =
    options.lexicon &&
    (approximate === undefined
      ? createMatcher(lexicon)
      : createApproximateMatcher(lexicon, { threshold: approximate }));
  const { concepts: seen, phrasingsOf } = countPhrasings(corpus, match, spell);
  const named = groupBy(lexicon, ({ concept }) => concept);

  function judge(concept: string): Omit<DroppedConcept, 'reason'> & { reason?: DropReason } {
    const [phrasings, entries] = [phrasingsOf(concept), named.get(concept) ?? []];
    const weigh = (basis: Edge['basis'], terms: Terms): ReturnType<typeof judge> => {
      const evidence = evidenceFor(terms, phrasings);
      const isRare = basis === 'vote' && Math.min(evidence.expert.votes, evidence.lay.votes) < minVotes;
      const reason = faultOf(terms, variantDistance) ?? (isRare ? 'rare' : undefined);
      const { kind, definition } = entries[0] ?? {};
      return {
        concept,
        ...terms,
        basis,
        evidence,
        ...(kind && { kind }),
        ...(reason ? { reason } : definition && { definition }),
      };
    };
    const voted =
      method === 'labels'
        ? undefined
        : weigh('vote', { expert: vote(phrasings, 'expert'), lay: vote(phrasings, 'lay') });
    if (voted && (method === 'vote' || (!voted.reason && !isReversed(voted, entries)))) return voted;
    const labelled = weigh('labels', label(entries, phrasings, spell));
    return labelled.reason && voted?.reason && seen.has(concept) ? voted : labelled;
  }

  const labelled =
    method === 'vote' ? [] : lexicon.filter(({ style }) => style === 'lay').map(({ concept }) => concept);
  const judged = [...new Set([...seen.keys(), ...labelled])].map(judge);
  return oneToOne(
    judged.filter(({ reason }) => !reason) as Edge[],
    judged.filter(({ reason }) => reason) as DroppedConcept[],
  );
}
