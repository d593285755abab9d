import { changedIn, pairFacts, placeIn } from './pair-facts.js';
import { type Fact, finder, type Passage } from './passage.js';
import { type Problem, problem } from './problem.js';

const find = finder({
  none: `right (?:away|now|after|before|to|dose|amount|way|time|treatment|drug|medicines?|choice|diagnosis|place|kind|type|balance)|
    (?:all|just|human|legal) right|(?:be|been|if|when|he|she|they|who|patients?|people|has|have|had|are|were) left(?! (?:sided|handed))|
    left (?:the|an?|out|over|behind|alone|untreated|against|without|with|home|hospital|to|for)`,
  both: 'bilateral(?:ly)?|b / l|both sides|left and right|right and left|ou|both(?= (?:of (?:the|her|his|your) )?(?:eyes|ears|arms|legs|hands|feet|knees|hips|lungs|kidneys|breasts|ovaries|shoulders|ankles|wrists|lower|upper))',
  one: 'unilateral(?:ly)?|(?:only )?1 side',
  left: 'left|l[ul][qel]|lv|lvh|lvef|lbbb|(?<!# )(?<!/ )l(?= (?:arm|leg|knee|hip|eye|ear|hand|foot|side|shoulder|breast|ankle|wrist))',
  right:
    'right|r[ul][qel]|rml|rv|rbbb|(?<!/ )r(?= (?:arm|leg|knee|hip|eye|ear|hand|foot|side|shoulder|breast|ankle|wrist))',
});

const findSides = (passage: Passage): Fact[] => find(passage).filter(({ value }) => value !== 'none');
const isHanded = ({ value }: Fact): boolean => value === 'left' || value === 'right';

/** Compares left, right and both. */
export function compareSides(passages: readonly [Passage, Passage]): Problem[] {
  const facts = passages.map(findSides);
  const pairing = pairFacts(passages, facts, 0.5, ({ source, output, inPlace, closeness }) => {
    const values = `${source.value} ${output.value}`;
    if (isHanded(source) && isHanded(output)) return true;
    if (!values.includes('both')) return false;
    return inPlace || closeness >= 0.6 || facts.every(({ length }) => length === 1);
  });
  const lone = [pairing.dropped, pairing.added].flatMap((list, side) =>
    list.filter(isHanded).flatMap((fact) => {
      const [here, there] = [passages[side], passages[1 - side]];
      if (facts[1 - side].some(({ value }) => value === fact.value || value === 'both')) return [];
      if (here.words[fact.from].key !== fact.value || (side === 1 && here.isInBracket(fact.from))) return [];
      const part = here.words[fact.to]?.stem;
      const isBare = placeIn(here, fact, there, 0) || (part && there.words.some(({ stem }) => stem === part));
      const severity = isBare ? 'error' : 'note';
      return side === 0 ? problem('side', severity, fact) : problem('side', severity, undefined, fact);
    }),
  );
  return [...changedIn(pairing).map(({ source, output }) => problem('side', 'error', source, output)), ...lone];
}
