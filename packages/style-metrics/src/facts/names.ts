import { findDrugs } from './drugs.js';
import { changedIn, findChanges, type Pair, pairFacts, placeIn } from './pair-facts.js';
import { type Fact, finder, type Passage, phrase, withImplied } from './passage.js';
import { type Problem, problem } from './problem.js';

/** Each word of a class names one thing, and `|` joins its other names. */
const ofClass = (names: string): ((passage: Passage) => Fact[]) =>
  withImplied(finder(Object.fromEntries(names.split(/\s+/).map((name) => [name, `(?:${name})s?`]))));

const CLASSES = [
  ofClass(`kidney|renal liver|hepatic heart|cardiac|myocardial|coronary|chest|thoracic|lung|pulmonary brain|cerebral|head|skull
    stomach|gastric|belly|abdomen|abdominal|tummy|gut|bowel|intestine|intestinal|colon pancreas|pancreatic spleen|splenic
    bladder gallbladder thyroid prostate breast ovary|ovaries|ovarian uterus|uterine|womb cervix skin|cutaneous eye|ocular ear
    nose|nasal throat neck|spine|spinal|lumbar shoulder elbow wrist hand finger arm hip knee ankle foot|feet toe leg|thigh`),
  ofClass('artery|arteries|arterial vein|venous'),
  ofClass(`potassium sodium|salt calcium magnesium phosphate|phosphorus iron zinc glucose|sugar cholesterol creatinine
    bilirubin hemoglobin|haemoglobin platelet troponin oxygen estrogen|oestrogen testosterone cortisol serotonin dopamine`),
  ofClass(`diabetes asthma cancer|carcinoma|tumor|tumour|malignancy pneumonia stroke epilepsy|seizure dementia|alzheimer
    depression anxiety schizophrenia parkinson arthritis|osteoarthritis osteoporosis hypertension anemia|anaemia migraine|headache
    influenza|flu malaria tuberculosis hiv hepatitis obesity eczema psoriasis gout sepsis fever|pyrexia cough nausea
    vomiting|emesis diarrhea|diarrhoea constipation rash dizziness|vertigo`),
  ofClass('man|men|male|boy|gentleman woman|women|female|girl|lady'),
  ofClass('mother|mom|mum father|dad sister brother son daughter wife husband'),
];
const LETTERED = phrase('(vitamin|hepatitis|influenza|group|type|class|protein|factor) ([a-ek])(?! [a-z]+ of)', 'g');
const GENERIC =
  /^(?:drugs?|medic[a-z]+|treatments?|therapy|agents?|it|them|this|that|pills?|[a-z]*steroids?|anti[a-z]+|painkillers?|hormones?|chemo[a-z]*|opioids?)$/;

const lacks = (facts: readonly Fact[], { value }: Fact): boolean => facts.every((fact) => fact.value !== value);

/** Whether a passage has an abbreviation that could be of a drug, as GBP is of gabapentin. */
const abbreviates = ({ words }: Passage, drug: Fact): boolean =>
  words.some(({ text, key }) => /^[A-Z]{2,5}$/.test(text) && new RegExp(`^${[...key].join('.*')}`).test(drug.value));

/** Whether two places are items of one list, whose order is free. */
function isOneList(passage: Passage, a: number, b: number): boolean {
  const between = passage.words.slice(Math.min(a, b) + 1, Math.max(a, b));
  const isLink = (key: string): boolean => /^(?:,|and|or|\/|plus|\+|versus|vs)$/.test(key);
  return (
    between.some(({ key }) => isLink(key)) &&
    !between.some(({ key }) => /^(?:not|than|but|was|is|were|are|for|to)$/.test(key))
  );
}

/** Whether two names only changed places in a list. */
function isReordered(source: Passage, before: readonly Fact[], after: readonly Fact[], pair: Pair<Fact>): boolean {
  const moved = after.some(({ value }) => value === pair.source.value);
  return (
    moved && before.some(({ value, from }) => value === pair.output.value && isOneList(source, from, pair.source.from))
  );
}

function compareDrugs(passages: readonly [Passage, Passage]): Problem[] {
  const [source, output] = passages;
  const [before, after] = passages.map(findDrugs);
  const pairing = pairFacts(passages, [before, after], 2, (pair) => {
    return pair.inPlace
      ? !isReordered(source, before, after, pair)
      : lacks(after, pair.source) && lacks(before, pair.output) && !abbreviates(source, pair.output);
  });
  const dropped = pairing.dropped
    .filter((drug) => lacks(after, drug))
    .map((drug) => {
      const place = placeIn(source, drug, output, 1);
      const word = place && place.to > place.from ? output.words[place.from] : undefined;
      // A name that no list knows, or a misspelt one, took its place.
      if (word?.stem && !GENERIC.test(word.key) && !source.words.some(({ key }) => key === word.key)) {
        return problem('name', 'error', drug, word);
      }
      const isDosed =
        / (?:mg|mcg|g|units) (?:of )?$/.test(source.before(drug.from)) ||
        /^[\d.]+ (?:mg|mcg|g|units) /.test(source.after(drug.to));
      return problem('name', isDosed ? 'error' : 'note', drug);
    });
  const added = pairing.added
    .filter((drug) => lacks(before, drug))
    .map((drug) => {
      const isMeant =
        abbreviates(source, drug) ||
        source.words.some((_, i) => source.stemsAt(i).includes(output.words[drug.from].stem ?? ''));
      const isExample =
        output.isInBracket(drug.from) ||
        / (?:such as|like|eg|example|including|called) (?:[^ ¶]+ ){0,4}$/.test(output.before(drug.from));
      return problem('name', isMeant || isExample ? 'note' : 'error', undefined, drug);
    });
  return [
    ...changedIn(pairing).map((pair) => problem('name', 'error', pair.source, pair.output)),
    ...dropped,
    ...added,
  ];
}

const findLettered = (passage: Passage): Fact[] =>
  passage
    .find(LETTERED)
    .flatMap(({ fact }) =>
      /^\p{Lu}/u.test(passage.words[fact.to - 1].text) || fact.value.startsWith('vitamin') ? fact : [],
    );

/** People, places and brands: words with a capital inside a sentence. */
const findProper = (passage: Passage): Fact[] =>
  passage.words.flatMap(({ text, opens, stem, term }, i) => {
    const isName =
      stem && !term && !opens && /^\p{Lu}\p{Ll}{2}/u.test(text) && !/^[:|('‘]$/.test(passage.words[i - 1]?.key);
    const isAlone = [passage.words[i - 1], passage.words[i + 1]].every(
      (word) => !word || word.opens || !/^\p{Lu}/u.test(word.text),
    );
    return isName && isAlone && !findDrugs(passage).some(({ from }) => from === i)
      ? passage.fact(i, i + 1, stem.slice(0, 5))
      : [];
  });

function compareClass(passages: readonly [Passage, Passage], find: (passage: Passage) => Fact[]): Pair<Fact>[] {
  const [source, output] = passages;
  const isListed = CLASSES.includes(find);
  const [before, after] = passages.map(find);
  const isNew = (pair: Pair<Fact>): boolean => lacks(after, pair.source) && lacks(before, pair.output);
  const isSwap = (pair: Pair<Fact>): boolean =>
    !pair.source.implied && !pair.output.implied && pair.inPlace && !isReordered(source, before, after, pair);
  const isLikely = (pair: Pair<Fact>): boolean => {
    if (find === findLettered) return pair.source.value.slice(0, -1) === pair.output.value.slice(0, -1);
    return (
      isListed && !pair.output.implied && ((isNew(pair) && pair.closeness >= 1) || standsFor(source, output, pair))
    );
  };
  return findChanges(passages, pairFacts(passages, [before, after], 2, isSwap), isLikely);
}

/** Whether a name stands among the other words of a term's meaning, as in "high blood sodium" for "hyperkalemia". */
function standsFor(source: Passage, output: Passage, pair: Pair<Fact>): boolean {
  const anchors = output.anchorsOf(pair.output);
  return source.stemsAt(pair.source.from).filter((stem) => (anchors.get(stem) ?? 0) >= 0.6).length >= 2;
}

/** Compares drugs, and the organs, substances, diseases and people that one word took the place of. */
export function compareNames(passages: readonly [Passage, Passage]): Problem[] {
  const swapped = [...CLASSES, findLettered, findProper].flatMap((find) => compareClass(passages, find));
  return [...compareDrugs(passages), ...swapped.map((pair) => problem('name', 'error', pair.source, pair.output))];
}
