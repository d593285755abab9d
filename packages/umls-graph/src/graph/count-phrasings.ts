import type { LexiconEntry } from '../lexicon/entry.js';
import type { Matcher } from '../match/matcher.js';
import { singularsOf } from '../match/number.js';
import { isAcronym, termKey } from '../match/tokens.js';
import type { Style } from '../style.js';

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

type Uses = Record<Style, number>;

/** How often each style uses one phrasing. */
export interface Phrasing extends Uses {
  /** How often each spelling was seen. A lexicon's own, for a term that was seen only in another number, has 0. */
  readonly spellings: Map<string, number>;
}

/** One concept's phrasings, by their `termKey`. */
export type Phrasings = Map<string, Phrasing>;

/** Counts a plural with its singular, where a concept has both. */
function foldPlurals(phrasings: Phrasings): void {
  for (const [key, plural] of phrasings) {
    const words = key.split(' ');
    const singulars = words.flatMap((word, i) =>
      singularsOf(word).map((singular) => words.with(i, singular).join(' ')),
    );
    const singular = singulars.map((other) => phrasings.get(other)).find(Boolean);
    if (!singular) continue;
    singular.expert += plural.expert;
    singular.lay += plural.lay;
    phrasings.delete(key);
  }
}

/** How often each style has one spelling of a term. A term in another number than the lexicon's has no spelling. */
interface Sighting extends Uses {
  readonly spelling: string | undefined;
}

/** The concepts of a corpus. */
export interface SeenConcepts {
  readonly concepts: ReadonlyMap<string, unknown>;
  /** Worked out on demand, because a large lexicon gives hundreds of thousands. */
  phrasingsOf(concept: string): Phrasings;
}

/** Counts the phrasings of each concept, as the matcher finds them or else as the sentences are annotated. */
export function countPhrasings(
  corpus: Iterable<StyledSentence>,
  match: Matcher<LexiconEntry> | undefined,
  spell: (term: string) => string,
): SeenConcepts {
  // By what was found: the entries of a term, which may name many concepts, or an annotation's concept.
  type Found = readonly LexiconEntry[] | string;
  const sightings = new Map<Found, Sighting[]>();
  function count(found: Found, style: Style, spelling: string | undefined): void {
    const known = sightings.get(found);
    const same = known?.find((sighting) => sighting.spelling === spelling);
    const sighting = same ?? { spelling, expert: 0, lay: 0 };
    sighting[style]++;
    if (!same) known?.push(sighting) ?? sightings.set(found, [sighting]);
  }

  for (const { text, style, mentions = [] } of corpus) {
    if (style !== 'expert' && style !== 'lay')
      throw new RangeError(`A sentence has the style ${style}, not expert or lay.`);
    const written = ({ start, end }: Omit<Mention, 'concept'>): string => {
      const spelling = text.slice(start, end).replace(/\s+/g, ' ');
      // A capital that only opens a sentence is not part of the term.
      return start === 0 ? spelling.replace(/^\S+/, (word) => (isAcronym(word) ? word : word.toLowerCase())) : spelling;
    };
    if (match) for (const found of match(text)) count(found.entries, style, found.number ? undefined : written(found));
    else for (const mention of mentions) count(mention.concept, style, written(mention));
  }

  const concepts = new Map<string, Found[]>();
  for (const found of sightings.keys()) {
    for (const concept of typeof found === 'string' ? [found] : new Set(found.map((entry) => entry.concept)))
      concepts.get(concept)?.push(found) ?? concepts.set(concept, [found]);
  }

  function phrasingsOf(concept: string): Phrasings {
    const phrasings: Phrasings = new Map();
    for (const found of concepts.get(concept) ?? []) {
      const term = (): string => (found as LexiconEntry[]).findLast((entry) => entry.concept === concept)?.term ?? '';
      for (const { spelling: seen, expert, lay } of sightings.get(found) ?? []) {
        const spelling = seen ?? spell(term());
        const key = termKey(spelling);
        const phrasing = phrasings.get(key) ?? { expert: 0, lay: 0, spellings: new Map() };
        phrasing.expert += expert;
        phrasing.lay += lay;
        phrasing.spellings.set(
          spelling,
          (phrasing.spellings.get(spelling) ?? 0) + (seen === undefined ? 0 : expert + lay),
        );
        phrasings.set(key, phrasing);
      }
    }
    if (phrasings.size > 1) foldPlurals(phrasings);
    return phrasings;
  }

  return { concepts, phrasingsOf };
}
