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

/** How often each style uses one phrasing. */
export interface Phrasing extends Record<Style, number> {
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

/** Counts the phrasings of each concept, as the matcher finds them or else as the sentences are annotated. */
export function countPhrasings(
  corpus: Iterable<StyledSentence>,
  match: Matcher<LexiconEntry> | undefined,
  spell: (term: string) => string,
): Map<string, Phrasings> {
  const concepts = new Map<string, Phrasings>();
  function count(concept: string, style: Style, spelling: string, seen: number): void {
    const key = termKey(spelling);
    const phrasings = concepts.get(concept) ?? new Map<string, Phrasing>();
    const phrasing = phrasings.get(key) ?? { expert: 0, lay: 0, spellings: new Map() };
    phrasing[style]++;
    phrasing.spellings.set(spelling, (phrasing.spellings.get(spelling) ?? 0) + seen);
    concepts.set(concept, phrasings.set(key, phrasing));
  }

  for (const { text, style, mentions = [] } of corpus) {
    if (style !== 'expert' && style !== 'lay')
      throw new RangeError(`A sentence has the style ${style}, not expert or lay.`);
    const written = ({ start, end }: Omit<Mention, 'concept'>): string => {
      const spelling = text.slice(start, end).replace(/\s+/g, ' ');
      // A capital that only opens a sentence is not part of the term.
      return start === 0 ? spelling.replace(/^\S+/, (word) => (isAcronym(word) ? word : word.toLowerCase())) : spelling;
    };
    if (!match) for (const mention of mentions) count(mention.concept, style, written(mention), 1);
    for (const found of match?.(text) ?? []) {
      for (const [concept, term] of new Map(found.entries.map((entry) => [entry.concept, entry.term]))) {
        if (found.number) count(concept, style, spell(term), 0);
        else count(concept, style, written(found), 1);
      }
    }
  }
  for (const phrasings of concepts.values()) if (phrasings.size > 1) foldPlurals(phrasings);
  return concepts;
}
