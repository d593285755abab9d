import { distance } from 'fastest-levenshtein';
import { type DroppedConcept, type Edge, GRAPH_FORMAT, type TermGraph } from './graph.js';
import { type LexiconEntry, otherStyle, type Style } from './lexicon.js';
import { createMatcher } from './matcher.js';
import { isAcronym, termKey } from './tokens.js';

/** A concept's place in a sentence, as offsets into its text. */
export interface Mention {
  readonly concept: string;
  readonly start: number;
  readonly end: number;
}

/** A sentence in one of the two styles. */
export interface StyledSentence {
  readonly text: string;
  readonly style: Style;
  /** Concepts that are already annotated, as in MSD. They are used when there is no lexicon. */
  readonly mentions?: readonly Mention[];
}

/** Options of {@link buildGraph}. */
export interface BuildGraphOptions {
  /** The terms to look for. Without it, the sentences' own `mentions` are used. */
  readonly lexicon?: Iterable<LexiconEntry>;
  /** Terms within this Levenshtein distance, inclusive, are variants of one another and make no edge. Default 4. */
  readonly variantDistance?: number;
}

interface Phrasing extends Record<Style, number> {
  readonly spellings: Map<string, number>;
}

type Candidate = Required<Edge>;

const alphabetical = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

function countPhrasings(
  corpus: Iterable<StyledSentence>,
  lexicon?: Iterable<LexiconEntry>,
): Map<string, Map<string, Phrasing>> {
  const match = lexicon && createMatcher(lexicon);
  const concepts = new Map<string, Map<string, Phrasing>>();
  for (const { text, style, mentions = [] } of corpus) {
    if (style !== 'expert' && style !== 'lay')
      throw new RangeError(`A sentence has the style ${style}, not expert or lay.`);
    const matched = match?.(text).flatMap(({ start, end, entries }) =>
      [...new Set(entries.map(({ concept }) => concept))].map((concept) => ({ concept, start, end })),
    );
    for (const { concept, start, end } of matched ?? mentions) {
      // A capital that only opens a sentence is not part of the term.
      const written = text.slice(start, end).replace(/\s+/g, ' ');
      const spelling =
        start === 0 ? written.replace(/^\S+/, (word) => (isAcronym(word) ? word : word.toLowerCase())) : written;
      const key = termKey(spelling);
      const phrasings = concepts.get(concept) ?? new Map<string, Phrasing>();
      const phrasing = phrasings.get(key) ?? { expert: 0, lay: 0, spellings: new Map() };
      phrasing[style]++;
      phrasing.spellings.set(spelling, (phrasing.spellings.get(spelling) ?? 0) + 1);
      concepts.set(concept, phrasings.set(key, phrasing));
    }
  }
  return concepts;
}

/** A style's most frequent phrasing. A tie goes to the one that the other style uses less, then by the alphabet. */
function vote(phrasings: Map<string, Phrasing>, style: Style): { term?: string; votes: number; mentions: number } {
  const other = otherStyle(style);
  const [[, best]] = [...phrasings].sort(
    ([x, a], [y, b]) => b[style] - a[style] || a[other] - b[other] || alphabetical(x, y),
  );
  const [[term]] = [...best.spellings].sort(([x, a], [y, b]) => b - a || alphabetical(y, x));
  const mentions = [...phrasings.values()].reduce((total, phrasing) => total + phrasing[style], 0);
  return { term: mentions > 0 ? term : undefined, votes: best[style], mentions };
}

/**
 * Builds the term graph by the edge refinement of Xu et al. 2022: keep the concepts seen in both styles, vote each
 * style's most frequent phrasing, and drop grammatical variants. No term is in two edges; the better attested one wins.
 */
export function buildGraph(corpus: Iterable<StyledSentence>, options: BuildGraphOptions = {}): TermGraph {
  const { lexicon, variantDistance = 4 } = options;
  const candidates: Candidate[] = [];
  const dropped: DroppedConcept[] = [];
  for (const [concept, phrasings] of countPhrasings(corpus, lexicon)) {
    const { term: expert, ...expertVotes } = vote(phrasings, 'expert');
    const { term: lay, ...layVotes } = vote(phrasings, 'lay');
    if (expert === undefined || lay === undefined) {
      dropped.push({ concept, reason: 'one-style', expert, lay });
      continue;
    }
    const apart = distance(termKey(expert), termKey(lay));
    if (apart <= variantDistance) dropped.push({ concept, reason: apart === 0 ? 'same-term' : 'variant', expert, lay });
    else candidates.push({ concept, expert, lay, evidence: { expert: expertVotes, lay: layVotes } });
  }

  const support = ({ evidence }: Candidate): number => evidence.expert.votes + evidence.lay.votes;
  const edges: Edge[] = [];
  const taken = new Set<string>();
  for (const edge of candidates.sort((a, b) => support(b) - support(a) || alphabetical(a.concept, b.concept))) {
    const { concept, expert, lay } = edge;
    if (taken.has(termKey(expert)) || taken.has(termKey(lay)))
      dropped.push({ concept, reason: 'term-taken', expert, lay });
    else {
      edges.push(edge);
      taken.add(termKey(expert)).add(termKey(lay));
    }
  }
  return { ...GRAPH_FORMAT, edges, dropped: dropped.sort((a, b) => alphabetical(a.concept, b.concept)) };
}
