// Enough of English to tell where a noun phrase starts and ends. Each test takes a word in lower case.
import { conjugate } from '../glossary/inflect.js';

type Test = (word: string | undefined) => boolean;

function oneOf(words: string | readonly string[]): Test {
  const set = new Set<string | undefined>(typeof words === 'string' ? words.split(/\s+/) : words);
  return (word) => set.has(word);
}

const isDeterminerWord = oneOf(`a an the this these those his her their its our your my no any some each every another
  either neither both all several many few whose`);

/** An article, a possessive or a number. */
export const isDeterminer: Test = (word) =>
  isDeterminerWord(word) || /^\d[\d.,]*$|['’]s$|^(?:one|two|three|four|five|six)$/.test(word ?? '');

export const isPreposition: Test = oneOf(`of in on at to for with without by from into onto about after before during
  over under between among through throughout despite since until upon via per within across against around behind near
  like including following due than as versus vs toward towards along secondary prior regarding`);

export const isConjunction: Test = oneOf(`and or but nor so if when while because although though whereas unless that
  which who whom where whether then plus however therefore thus`);

export const isBe: Test = oneOf('is are was were be been being am');

export const isAuxiliary: Test = (word) => isBe(word) || isHelper(word) || /n['’]t$/.test(word ?? '');
const isHelper = oneOf('has have had having do does did will would shall should can cannot could may might must');

export const isPronoun: Test = oneOf('i you he she it we they there them him us');

const isAdverbWord =
  oneOf(`not never also often still very too quite more most less least now again today yesterday tonight
  tomorrow here alone either ever already always sometimes overnight twice once well even just further much only please`);

export const isAdverb: Test = (word) =>
  isAdverbWord(word) || /(?<!fami|supp|bel|anoma|mega|ear|elder|assemb)ly$/.test(word ?? '');

const VERBS = `affect allow appear arise become begin believe bring come confirm consider contain continue contribute demonstrate
  deny depend describe detect develop diagnose differ disappear evaluate exclude exhibit exist experience explain feel
  follow get give go happen help identify improve include indicate induce involve lead make mean necessitate notice
  observe occur perform persist predict prevent produce provide receive recommend recur reduce refer reflect relieve
  remain represent require resolve respond reveal see seem show subside suffer suggest take tend treat undergo vary worsen`;
/** These are nouns too, except in the past tense and, more often than not, with an s. */
const NOUN_VERBS =
  'cause report need use note increase decrease start stop present endorse complain lack trigger order';

const isVerbForm = oneOf([
  ...VERBS.split(/\s+/).flatMap((verb) => Object.values(conjugate(verb))),
  ...NOUN_VERBS.split(' ').flatMap((verb) => [conjugate(verb).third, conjugate(verb).past, conjugate(verb).gerund]),
  ...'cause present began became arose led meant found'.split(' '),
]);

/** Adjectives that can stand before any noun phrase without changing what it names. */
export const isQualifier: Test = oneOf(`mild moderate severe slight significant marked minimal new old recent previous
  prior past known possible probable likely suspected chronic acute recurrent persistent progressive intermittent transient
  occasional frequent sudden ongoing worsening increasing increased further serious major minor large small obvious other
  constant early late routine urgent emergency elective repeat normal abnormal common rare temporary permanent
  bilateral unilateral trace`);

export const isVerb: Test = (word) => isVerbForm(word) && !isQualifier(word);

/** A noun, an adjective or a participle. */
export const isContent: Test = (word) =>
  /^\p{L}/u.test(word ?? '') &&
  ![isDeterminerWord, isPreposition, isConjunction, isAuxiliary, isPronoun, isAdverb, isVerb].some((test) =>
    test(word),
  );

/** Whether a word after a term goes on with its noun phrase. */
export const isNoun: Test = (word) => isContent(word) && !/(?<!\bb|ble|spe|ne|\br)ed$/.test(word ?? '');
