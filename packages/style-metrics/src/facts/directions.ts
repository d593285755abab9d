import { findChanges, type Pair, pairFacts } from './pair-facts.js';
import { type Fact, finder, Passage, withImplied } from './passage.js';
import { type Problem, problem } from './problem.js';
import { readWords } from './words.js';

// Each axis has two poles. Words that only sometimes oppose each other are on axes of their own.
const AXES: Readonly<Record<string, readonly [string, string]>> = {
  amount: [
    `increas[a-z]+|high(?:er|est)?|elevat[a-z]+|rais(?:e|es|ed|ing)|ris(?:e|es|en|ing)|rose|more(?! than #)|greater|greatest|
     (?:go|goes|going|went|gone) up|boost[a-z]*|gain(?:s|ed)?|excess(?:ive)?|too (?:much|many)|up ?regulat[a-z]+|
     over ?active|enhanc[a-z]+|above|hyper[a-z]+|tachy[a-z]+|fast(?:er)?|rapid(?:ly)?|quick(?:ly|er)?|maximum|maximal|most|↑`,
    `decreas[a-z]+|low(?:er|est|ers|ered|ering)?(?! (?:extremit|limb|leg|back|lobe|abdom|quadr|resp|part)[a-z]*)|reduc[a-z]+|f[ae]ll(?:en|ing)?|drop(?:ped)?|declin[a-z]+|less(?! than #)|fewer|lesser|
     (?:go|goes|going|went|gone) down|diminish[a-z]*|loss|los(?:e|es|t|ing)|too (?:little|few)|down ?regulat[a-z]+|
     under ?active|below|hypo(?!the[st]|thalam|spad|derm|chond|phar|man)[a-z]+|brady[a-z]+|slow(?:er|ly)?|minimum|minimal|(?<!at )least|↓`,
  ],
  quality: [
    'improv[a-z]+|better|best|superior|good|benefi[a-z]+',
    'wors[a-z]+|inferior|poor(?:er)?|bad|deteriorat[a-z]+|exacerbat[a-z]+|harm[a-z]*(?<!less)',
  ],
  size: ['large(?:r|st)?|big(?:ger|gest)?|enlarged|major', 'small(?:er|est)?|tiny|shrunken|minor'],
  length: ['long(?:er|est)?|prolong[a-z]*', 'short(?:er|est|en|ened|ens)?|brief'],
  course: ['chronic|long (?:term|lasting|standing)', 'acute|short term'],
  order: [
    'before|prior to|pre|pre(?:op|natal|menopaus|prandial)[a-z]*',
    'after|following|post|post(?:op|natal|menopaus|prandial)[a-z]*',
  ],
  time: ['earl(?:y|ier|iest)', 'lat(?:e|er|est)'],
  action: [
    'start(?:s|ed|ing)?|beg[iau]n(?:s|ning)?|initiat[a-z]+|continu(?:e|es|ed|ing)|resum[a-z]+|restart[a-z]*',
    'stop(?:s|ped|ping)?|discontinu[a-z]+|ceas[a-z]+|(?:with)?h[eo]ld|quit',
  ],
  result: ['positive(?:ly)?', 'negative(?:ly)?'],
  growth: ['malignant|(?<!non )cancerous', 'benign|non ?cancerous'],
  severity: ['severe(?:ly)?|serious', 'mild(?:ly)?|slight(?:ly)?'],
  commonness: ['common(?:ly)?|frequent(?:ly)?|often|always', 'rare(?:ly)?|seldom'],
  strength: ['strong(?:er|ly)?|strengthen[a-z]*', 'weak(?:er|ly|en[a-z]*)?'],
  age: ['old(?:er|est)|elderly', 'young(?:er|est)?'],
  width: [
    'wide(?:r|n[a-z]*)?|(?:vaso|broncho)?dilat[a-z]+|thick[a-z]*',
    'narrow[a-z]*|(?:vaso|broncho)?constrict[a-z]+|thin(?:ner|ned|ning)?',
  ],
  height: ['upper|top', 'lower|bottom'],
  facing: ['anterior(?:ly)?|front', 'posterior(?:ly)?|back'],
  reach: ['proximal(?:ly)?', 'distal(?:ly)?'],
  middle: ['medial(?:ly)?|inner|internal|inside', 'lateral(?:ly)?|outer|external|outside'],
  beat: ['systolic', 'diastolic'],
  effect: [
    'activat[a-z]+|stimulat[a-z]+|promot[a-z]+|agonists?|caus(?:e|es|ed|ing)',
    'inhibit[a-z]*|suppress[a-z]*|antagonists?|prevent(?:s|ed|ing)?',
  ],
};
const FINDERS = Object.values(AXES).map(([up, down]) => withImplied(finder({ up, down })));

/** What the rest of a word says is high or low, so that "hypertension" is tied to "blood pressure". */
const TOPICS = Object.entries({
  tensi: 'pressure',
  glyc: 'sugar glucose',
  kal: 'potassium',
  natr: 'sodium salt',
  calc: 'calcium',
  magnes: 'magnesium',
  phosph: 'phosphate',
  thyroid: 'thyroid',
  therm: 'temperature',
  ox: 'oxygen',
  'lipid|cholest': 'cholesterol fat',
  vol: 'volume fluid',
  ton: 'tone',
  card: 'heart heartbeat pulse',
  pn: 'breathing',
}).map(([root, words]) => ({
  pattern: new RegExp(`^(?:hyper|hypo|tachy|brady)(?:${root})`),
  stems: readWords(words).map(({ stem }) => stem as string),
}));

function withTopic(passage: Passage, fact: Fact): Fact {
  const topic = TOPICS.find(({ pattern }) => pattern.test(passage.words[fact.from].key));
  return topic ? { ...fact, implied: topic.stems } : fact;
}

/** Whether `fact` is said of what the term of `other` is about. */
function isAbout(passage: Passage, fact: Fact, other: Fact): boolean {
  const anchors = passage.anchorsOf(fact);
  const topic = other.implied?.filter((stem) => stem !== 'blood') ?? [];
  return topic.some((stem) => (anchors.get(stem) ?? 0) >= 0.6);
}

const findPoles = (passage: Passage, find: (typeof FINDERS)[number]): Fact[] =>
  find(passage).map((fact) => withTopic(passage, fact));

/** These oppose each other even where little else of the sentence is left. */
const PLAIN =
  /^(?:(?:in|de)creas|reduc|elevat|high|low|better|wors|improv|before|after|longer|shorter|positive|negative|hyp|benign|malig|cancer)/;

/** Compares words that have an opposite: high and low, before and after, start and stop. */
export function compareDirections(passages: readonly [Passage, Passage]): Problem[] {
  const [source, output] = passages;
  const keysOf = (pair: Pair<Fact>): string[] => [
    source.words[pair.source.from].key,
    output.words[pair.output.from].key,
  ];
  const isReversed = (pair: Pair<Fact>): boolean => {
    const roots = keysOf(pair).map((key) => /^(?:hyper|hypo|tachy|brady)(.+)/.exec(key)?.[1]);
    if (roots[0] && roots[1]) return pair.inPlace || roots[0] === roots[1];
    if (!pair.source.implied && !pair.output.implied) return pair.inPlace || pair.closeness >= 1.5;
    return isAbout(output, pair.output, pair.source) || isAbout(source, pair.source, pair.output);
  };
  const isLikely = (pair: Pair<Fact>): boolean =>
    !pair.source.implied &&
    !pair.output.implied &&
    (pair.closeness >= 0.3 || source.words.length <= 10) &&
    keysOf(pair).every((key) => PLAIN.test(key));
  const found = FINDERS.flatMap((find) => {
    const before = findPoles(source, find);
    if (before.length === 0) return [];
    return findChanges(passages, pairFacts(passages, [before, findPoles(output, find)], 1, isReversed), isLikely);
  });
  return found
    .filter((pair, i) => found.findIndex((other) => other.source.from === pair.source.from) === i)
    .map((pair) => problem('direction', 'error', pair.source, pair.output));
}

/** Finds the terms that a rewrite keeps but explains the wrong way round: "hypertension (low blood pressure)". */
export function compareGlosses([source, output]: readonly [Passage, Passage]): Problem[] {
  const [amount] = FINDERS;
  return output.words.flatMap(({ gloss, key }, at) => {
    const term = gloss && findPoles(output, amount).find(({ to, implied }) => to === at + 1 && implied);
    if (!term) return [];
    const meaning = new Passage(gloss);
    const stated = amount(meaning).filter((fact) => isAbout(meaning, fact, term));
    const isWrong = stated.length > 0 && stated.every(({ value }) => value !== term.value);
    return isWrong
      ? problem(
          'direction',
          'error',
          source.words.find((word) => word.key === key),
          stated[0],
        )
      : [];
  });
}
