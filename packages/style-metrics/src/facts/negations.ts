import { pairFacts, placeIn } from './pair-facts.js';
import { type Fact, finder, type Passage, withImplied } from './passage.js';
import { type Problem, problem } from './problem.js';

const PREFIXED = `un(?!der|i[^dmn]|til|less|born)[a-z]{4,}|non[a-z]{4,}|ab(?:normal[a-z]*)|
  a(?:febrile|symptomatic|typical|traumatic|septic|symmetric[a-z]*)|an(?:icteric|aerobic)|
  in(?:effective|adequate|sufficient|active|tolerant|complete|appropriate|consistent|significant|operable|direct|voluntary|
  dependent|visible|accurate|frequent|conclusive|eligible|correct|fertile|curable|compatible|sensitive|continent)(?:ly)?|
  im(?:possible|mature|mobile|precise|proper|palpable)|ir(?:regular|reversible|relevant)(?:ly)?`;

// `ahead` denies what follows it, `not` its whole clause, and `prefix` its own word. A `soft` word negates too, but has
// many paraphrases. A `vague` one may stand for a negation, and a text is free to add or drop it.
const find = finder({
  none: `not (?:only|just|surprisingly)|whether or not|or not|no matter|no \\. #|if not all|without delay|without (?:a )?doubt|
    (?:gram|false|triple) negatives?|not (?:un|in)(?:common|usual|frequent)[a-z]*|(?:no|not) (?:more|less|fewer|greater|higher|lower) than(?= #)`,
  ahead: 'no|(?<!with (?:or|and) )without|w / o|den(?:y|ies|ied|ying)|negative for|neither|nor',
  not: 'not|never|none|nothing|nobody',
  soft: 'non|without|absen(?:t|ce)|free (?:of|from)|lack(?:s|ed|ing)?|unable|inability|fail(?:s|ed|ure)? to|ruled out|avoid(?:s|ed|ing)?|contraindicated',
  prefix: PREFIXED,
  vague: `[a-z]{3,}less|free|neg|negative(?:ly)?|0|nil|nka|nkda|nad|npo|nt|nd|ntnd|nwb|dn[ri]|ncat|nc|fail[a-z]*|avoid[a-z]*|stop[a-z]*|discontinu[a-z]+|quit|ceas[a-z]+|
    (?:with)?h[eo]ld|refus[a-z]+|declin[a-z]+|prevent[a-z]*|exclud[a-z]+|except|instead|rather|other than|unless|until|only|alone|regardless|despite|
    irrespective|independent(?:ly)?|same|similar(?:ly)?|equal(?:ly)?|alike|comparable|equivalent|stable|stay[a-z]*|remain[a-z]*|still|normal|clear|healthy|intact|wnl|fine|safe|
    few|little|rare(?:ly)?|hardly|barely|scarce|poor(?:ly)?|limited|minimal|negligible|miss[a-z]*|loss|los[et]|gone|away|resolved|
    defici[a-z]+|insufficien[a-z]+|impair[a-z]+|dysfunction[a-z]*|difficult[a-z]*|trouble|hard|resistan[a-z]+|refractory|idiopathic|cryptogenic|benign|
    controversial|elusive|debated?|yet to|contraindicat[a-z]+|in(?:abilit|consisten|toleran|continen|fertil|activ|stabil)[a-z]+|dis(?:agree|like|courag)[a-z]*|
    a(?:pn[o]?e|nuri|menorr|systol|reflex|plas|genes|nhedon|nosm|phas|kines|nhidr|nox|zoosperm|novul|vascul|pyrex)[a-z]+|
    at most|up to|max|maximum|less than|under|below|wrong|false|off|out of|outside|skip[a-z]*`,
});

const findAll = withImplied(find);

const findCues = (passage: Passage): Fact[] =>
  findAll(passage)
    .filter(({ from }) => passage.words[from].text !== 'NO' || !/\p{Ll}/u.test(passage.words[from + 1]?.text ?? '')) // Nitric oxide.
    .map((cue) => (cue.implied || cue.value === 'none' ? { ...cue, value: 'vague' } : cue));

/** Words that stand between a negation and what it denies. */
const LIGHT = new Set(
  `report evid sign histori known show shown found find seen observ note detect reveal demonstr complain complaint experi
  signific statist appar obviou current recent further addit new longer clear clearli get got make appear seem patient`.split(
    /\s+/,
  ),
);
const ENDS_LIST = /^(?:he|she|they|we|it|i|there|who|which|that|is|are|was|were|has|have|had|reports|with|[:(.])$/;

/** The main word of each item that a cue denies: fever, chills and cough in "no fever, chills or cough". */
function headsOf(passage: Passage, cue: Fact): number[] {
  const heads: number[] = [];
  let wanted = true;
  for (let i = cue.to; passage.clause[i] === passage.clause[cue.from]; i++) {
    const { key, stem } = passage.words[i];
    if (heads.length > 0 && (cue.value !== 'ahead' || ENDS_LIST.test(key) || (!wanted && i - (heads.at(-1) ?? 0) > 3)))
      break;
    if (/^(?:,|or|nor|\/)$/.test(key)) wanted = true;
    else if (key === 'and') break;
    else if (wanted && stem && !LIGHT.has(stem)) [wanted] = [false, heads.push(i)];
  }
  if (heads.length > 0) return heads;
  const subject = passage.words.findLastIndex(
    ({ stem }, i) => i < cue.from && passage.clause[i] === passage.clause[cue.from] && stem,
  );
  return subject < 0 ? [] : [subject];
}

/** Whether a cue may be meant to apply to a word. */
function reaches(passage: Passage, cue: Fact, at: number): boolean {
  if (passage.clause[at] !== passage.clause[cue.from]) return false;
  if (cue.value === 'prefix') return Math.abs(at - cue.from) <= 3;
  return cue.value !== 'ahead' || at >= cue.from || passage.phrase[at] === passage.phrase[cue.from];
}

/** The text that a negation is in, or the text that it is looked for in. */
interface Side {
  readonly passage: Passage;
  /** The cues that have not been matched with a plain word of the other text. */
  readonly cues: readonly Fact[];
}

/** How often a word of `here`, or a term that means it, stands in a text with and without a negation. */
function countMentions(here: Passage, head: number, { passage, cues }: Side): { denied: number; stated: number } {
  const { stem, term } = here.words[head];
  const meant = term?.meanings.map((meaning) => meaning.flatMap((word) => word.stem ?? [])) ?? [];
  const present = new Set(passage.words.map((word) => word.stem));
  const stems = [stem, ...meant.filter((all) => all.every((one) => present.has(one))).map(([first]) => first)];
  const places = passage.words.flatMap((word, i) =>
    (word.stem && stems.includes(word.stem)) || word.term?.meanings[0].find((part) => part.stem)?.stem === stem
      ? i
      : [],
  );
  const denied = places.filter((at) => cues.some((cue) => reaches(passage, cue, at))).length;
  return { denied, stated: places.length - denied };
}

const PLAIN_BASES = new Map(
  Object.entries({
    afebrile: ['fever', 'feverish'],
    asymptomatic: ['symptom', 'symptoms'],
    anicteric: ['yellow', 'jaundiced'],
    nontender: ['sore', 'painful'],
    nondistended: ['swollen'],
  }),
);

/** Whether the other text has the word of a prefixed cue without the prefix, in the same place. */
function lostPrefix(here: Passage, cue: Fact, there: Side): boolean {
  const { key } = here.words[cue.from];
  const bases = [key.replace(/^(?:un|non|in|im|ir|ab|an(?=[ia])|a)/, ''), ...(PLAIN_BASES.get(key) ?? [])];
  const count = ({ words }: Passage): number => words.filter((word) => bases.includes(word.key)).length;
  const isDenied = (at: number): boolean =>
    there.passage.words[at - 1]?.key === 'than' ||
    there.cues.some((other) => other.from !== at && reaches(there.passage, other, at));
  const { words } = there.passage;
  return (
    count(there.passage) > count(here) &&
    words.some((word, i) => bases.includes(word.key) && !isDenied(i) && !there.passage.isInBracket(i))
  );
}

const isFirm = ({ value }: Fact): boolean => value === 'ahead' || value === 'not';

/** How bad it is if the other text has lost a cue's meaning. `isMatched` is whether it has a cue that may stand for it. */
function judge(
  cue: Fact,
  own: Side,
  other: Side,
  { isMatched, isSource }: { isMatched: boolean; isSource: boolean },
): Problem['severity'] | undefined {
  const [here, there] = [own.passage, other.passage];
  if (cue.value === 'prefix') return lostPrefix(here, cue, other) ? 'error' : undefined;
  if (cue.value === 'vague' || (isMatched && !isFirm(cue))) return undefined;
  const mentions = headsOf(here, cue).map((head) => [own, other].map((text) => countMentions(here, head, text)));
  const isCovered = mentions.some(([, theirs]) => theirs.denied > 0);
  const isStated = mentions.some(
    ([mine, theirs]) => theirs.stated > mine.stated && theirs.denied < (isMatched ? 1 : mine.denied),
  );
  if (isMatched) return isStated ? 'error' : undefined;

  const place = placeIn(here, cue, there, 2);
  // One cue may serve a list: "no fever, no cough" is "no fever or cough".
  const isListed =
    isCovered &&
    cue.value === 'ahead' &&
    other.cues.some((one) => isFirm(one) && one.from < (place?.to ?? 0)) &&
    /^(?:,|or|nor)$/.test(there.words[(place?.to ?? 0) - 1]?.key);
  if (place) return isListed ? undefined : 'error';
  if (isStated) return isFirm(cue) ? 'error' : 'note';
  if (isCovered || !isFirm(cue)) return undefined;
  const before = here.before(cue.from);
  if (isSource) {
    const isInstruction = cue.value === 'not' && / (?:¶|,|and|must|should|please)(?: do)? $/.test(before);
    const isRewritten = there.words.length >= 0.8 * (here.words.length - 1);
    return isInstruction || isRewritten ? 'error' : 'note';
  }
  // What is denied is in other words. The rewrite's own explanations deny things too, but seldom with the main verb.
  const isMainVerb =
    / (?:is|are|was|were|should|can|will|must|may) $/.test(before) &&
    !/ (?:that|which|who|when|where|if)(?: [^ ¶]+){1,4} $/.test(before);
  return isMainVerb && !here.isInBracket(cue.from) ? 'error' : 'note';
}

/** Compares what is denied. */
export function compareNegations(passages: readonly [Passage, Passage]): Problem[] {
  // A cue's value becomes its words, so that one that both texts have is matched with itself.
  const found = passages.map(findCues);
  const named = found.map((cues, side) =>
    cues.map((cue) => ({ ...cue, cue, value: passages[side].words[cue.from].key })),
  );
  const { pairs } = pairFacts(passages, named, 1, ({ source, output, closeness, inPlace }) => {
    const firm = [source, output].filter(({ cue }) => isFirm(cue)).length;
    const isSpare = ![source, output].some(
      ({ cue, value }, side) => !isFirm(cue) && named[1 - side].some((other) => other.value === value),
    );
    return firm === 2 || (isSpare && (inPlace || closeness > 0 || named.flat().length === 2));
  });
  const partners = new Map(
    pairs.flatMap(({ source, output }) => [
      [source.cue, output.cue],
      [output.cue, source.cue],
    ]),
  );
  const sides = found.map((cues, side): Side => {
    const counts = (cue: Fact): boolean => cue.value !== 'vague' || partners.get(cue)?.value !== 'vague';
    return { passage: passages[side], cues: cues.filter(counts) };
  });

  return sides.flatMap((own, side) =>
    own.cues.flatMap((cue) => {
      const severity = judge(cue, own, sides[1 - side], { isMatched: partners.has(cue), isSource: side === 0 });
      return !severity
        ? []
        : side === 0
          ? problem('negation', severity, cue)
          : problem('negation', severity, undefined, cue);
    }),
  );
}
