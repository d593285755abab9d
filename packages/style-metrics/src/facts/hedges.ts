import { pairFacts, placeIn } from './pair-facts.js';
import { type Fact, finder, type Passage } from './passage.js';
import { type Problem, problem } from './problem.js';

const RELATIVE =
  'famil[a-z]+|relatives?|mother|father|mom|mum|dad|parents?|sisters?|brothers?|siblings?|sons?|daughters?|aunts?|uncles?|grand[a-z]+|cousins?';

// A `doubt` or `family` says that something is not the patient's established fact. A `modal` weakens a claim.
// The `vague` words may stand for either, but a text is free to drop them.
const findHedges = finder({
  none: '(?:as|if|when|where|whenever) possible|(?:more|less|most|least|as|equally) likely|may #|(?:in|of|since|to|#) may|could not',
  family:
    'family (?:history|hx)|fhx|(?<=(?:her|his|my|your|¶) )(?:mother|father|sister|brother|aunt|uncle|grand[a-z]+)(?= (?:had|has|died|with))',
  relative: `${RELATIVE}|inherited|hereditary`,
  doubt: `possibl[ey]|probabl[ey]|likely|suspected|suspicion|suspicious|presum(?:ed|ptive|ably)|questionable|query|
    rule out|r / o|concern(?:ing)? for|worrisome for|suggestive of|perhaps|maybe`,
  modal: 'may|might|could|(?:appear|seem)(?:s|ed)? to|(?:at )?risk (?:of|for)',
  vague: `can|potential(?:ly)?|suggest[a-z]*|seem[a-z]*|appear[a-z]*|th(?:ink|inks|ought)|believ[a-z]+|chances?|risks?|odds|
    likel[a-z]+|possib[a-z]+|probab[a-z]+|suspect[a-z]*|sometimes|if|whether|check[a-z]*|test(?:s|ed|ing)? for|look[a-z]*|exclude|
    make sure|signs? of|consistent with|point[a-z]* to|un(?:clear|certain|sure)|sure|worr[a-z]+|concern[a-z]*|assum[a-z]+|
    expect[a-z]*|hope[a-z]*|would|tend[a-z]*|promis[a-z]+|indicat[a-z]+|\\?`,
});

const isAboutFamily = ({ value }: Fact): boolean => value === 'family' || value === 'relative';

/** Compares what is only possible, or true of someone else. */
export function compareHedges(passages: readonly [Passage, Passage]): Problem[] {
  const facts = passages.map((passage) =>
    findHedges(passage).map((fact) => (fact.value === 'none' ? { ...fact, value: 'vague' } : fact)),
  );
  const { dropped, added } = pairFacts(
    passages,
    facts,
    0.5,
    (pair) => isAboutFamily(pair.source) === isAboutFamily(pair.output),
  );
  return [dropped, added].flatMap((list, side) =>
    list.flatMap((fact) => {
      if (fact.value === 'vague' || fact.value === 'relative') return [];
      const [here, there] = [passages[side], passages[1 - side]];
      const place =
        placeIn(here, fact, there, side === 0 ? 2 : 0) ?? placeIn(here, { ...fact, to: fact.to + 1 }, there, 2);
      const subject = here.words.findIndex(({ stem }, i) => i >= fact.to && i < fact.to + 4 && stem);
      const stems = subject < 0 ? [] : here.stemsAt(subject);
      const mentions = there.words.flatMap((_, i) => (there.stemsAt(i).some((stem) => stems.includes(stem)) ? i : []));
      const isHedged = (at: number): boolean =>
        facts[1 - side].some(
          (other) => there.clause[other.from] === there.clause[at] && isAboutFamily(other) === isAboutFamily(fact),
        );
      if (side === 1) {
        const isInserted = place && fact.value !== 'modal' && !here.isInBracket(fact.from) && !isHedged(place.from);
        return isInserted ? problem('hedge', fact.value === 'family' ? 'error' : 'note', undefined, fact) : [];
      }
      if (!place && mentions.some(isHedged)) return [];
      const isRewritten = facts[1].length === 0 && there.words.length >= 0.8 * (here.words.length - 2);
      const isStated = place || isRewritten || (mentions.length > 0 && fact.value !== 'modal');
      return problem('hedge', isStated ? 'error' : 'note', fact);
    }),
  );
}
