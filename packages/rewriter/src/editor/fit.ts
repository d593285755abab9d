import type { Form } from '../glossary/forms.js';
import { conjugate, type Tense } from '../glossary/inflect.js';
import { fitNoun } from './fit-noun.js';
import { endOfNext, type Site } from './site.js';
import {
  isAdverb,
  isAuxiliary,
  isBe,
  isConjunction,
  isContent,
  isDeterminer,
  isNoun,
  isPreposition,
  isPronoun,
  isVerb,
} from './word-classes.js';

/** How a plain phrase takes a term's place. */
export interface Fit {
  readonly phrase: string;
  /** An earlier offset to replace from, where an article has to go or a verb has to change. */
  readonly start?: number;
  /** What stands from `start` up to the phrase, if a verb there has to change: "are no " for "is no ". */
  readonly lead?: string;
  /** An article to put before the adjectives that lead up to the term. */
  readonly article?: { readonly at: number; readonly word: string };
  /** The end of the noun phrase that the phrase moves behind: "bilateral pain" is "pain on both sides". */
  readonly behind?: number;
}

/** The word before a term, past any adverbs. */
const governorOf = ({ previous }: Site): string | undefined => previous.find((word) => !isAdverb(word));

/** Whether an adjective stands before its noun, alone or in a list: "renal failure", "renal and hepatic function". */
function isBeforeNoun(site: Site): boolean {
  const [next, second, third] = site.next;
  if (isContent(next)) return isNoun(next) || isNoun(second);
  const isListed =
    /^(?:,|and|or|\/)$/.test(next ?? '') && (isContent(second) || (isConjunction(second) && isContent(third)));
  const opener = site.previous.find((word) => !isContent(word) && !isAdverb(word) && !/^(?:,|and|or|\/)$/.test(word));
  const isSubject = opener === undefined && site.next.some((word) => isVerb(word) || isAuxiliary(word));
  return (
    isListed &&
    !isBe(opener) &&
    (isSubject ||
      (opener !== undefined &&
        opener !== ':' &&
        (site.previous.length < 3 ||
          isPreposition(opener) ||
          isVerb(opener) ||
          isAuxiliary(opener) ||
          isContent(third) ||
          isDeterminer(site.previous[0]))))
  );
}

function fitAdjective(site: Site, { plain }: Form['sense']): Fit | undefined {
  const [[previous], [next, second]] = [site.previous, site.next];
  const isVerbHere =
    /ed$/i.test(site.text) &&
    (isDeterminer(next) ||
      isPronoun(next) ||
      isPronoun(governorOf(site)) ||
      (isNoun(previous) && isNoun(next) && !isAdverb(previous)));
  const hasComplement = next === 'for' || next === 'with' || (next === 'to' && /^\d/.test(second ?? ''));
  const isCompared = /^(?:more|most)$/.test(previous ?? '') && plain.length < 6;
  return isVerbHere || (hasComplement && /(?:able|ile)$/i.test(site.text)) || isCompared
    ? undefined
    : { phrase: plain };
}

/** Where the noun phrase after an adjective ends, if that is certain. */
function endOfNounPhrase(site: Site): number | undefined {
  const { next } = site;
  const plural = next.findIndex((word) => /[^sui]s$/.test(word) && isNoun(word));
  const run = next.findIndex((word) => !isNoun(word));
  const length = Math.min(run < 0 ? next.length : run, plural < 0 ? 5 : plural + 1);
  const closer = next[length];
  const isClosed =
    closer === undefined ||
    /^[.;:)]$/.test(closer) ||
    isAuxiliary(closer) ||
    (isPreposition(closer) && !/^(?:of|than|as)$/.test(closer)) ||
    (closer === ',' && !/(?:al|ic|ive|ous|ar)$/.test(next[length - 1]));
  const isAlone =
    !/^(?:,|and|or|\/)$/.test(site.previous[0] ?? '') || !/(?:al|ic|ive|ous|ar)$/.test(site.previous[1] ?? '');
  return length > 0 && length < 5 && isClosed && isAlone ? endOfNext(site, length) : undefined;
}

function fitTrailing(site: Site, { plain }: Form['sense']): Fit | undefined {
  const [previous] = site.previous;
  if (previous?.endsWith('ly') && isAdverb(previous)) return undefined;
  if (isBeforeNoun(site) || isDeterminer(previous) || isPreposition(previous)) {
    const behind =
      isPreposition(plain.split(' ')[0]) || /^(?:present|caused|inside|outside|beside|above|past) /.test(plain)
        ? endOfNounPhrase(site)
        : undefined;
    return behind ? { phrase: plain, behind } : undefined;
  }
  const needsBe = /^\w+ing\b/.test(plain) && isVerb(previous);
  return needsBe || (previous === 'not' && plain.startsWith('not ')) ? undefined : { phrase: plain };
}

/** Tells "gave" from "given", where the term has one form for both. */
function tenseOfEd(site: Site, plain: string): Tense | undefined {
  const [governor, [next]] = [governorOf(site), site.next];
  if (isAuxiliary(governor)) return 'participle';
  if (isPronoun(governor) || /^(?:who|which|that|this)$/.test(governor ?? '')) return 'past';
  const hasObject = isDeterminer(next) || isContent(next) || next === 'that';
  // After "the" or "with" it is an adjective, as in "an altered gait". After "and" it could be anything.
  if (!isContent(governor))
    return /^(?:,|\(|when|if|once|as)$/.test(governor ?? '') && isPreposition(next) ? 'participle' : undefined;
  if (/^(?:come|go)\b/.test(plain)) return 'past';
  // "Patients administered morphine" may have given it or been given it.
  if (hasObject) return plain === 'give' ? undefined : 'past';
  return /^(?:by|in|on|at|to|with|for|during|after|before|\W|\w+ously|orally)?$/.test(next ?? '')
    ? 'participle'
    : undefined;
}

function fitVerb(site: Site, { sense: { plain }, inflection, term, lemma }: Form): Fit | undefined {
  const [[previous], forms] = [site.previous, conjugate(plain)];
  if (isDeterminer(previous) && !/^(?:this|these|all|both)$/.test(previous)) return undefined;
  // In "several modifying factors" it is an adjective.
  if (inflection === 'gerund' && isContent(previous) && /(?:al|nt|ic|ous|er)$/.test(previous) && isNoun(site.next[0]))
    return undefined;
  const isEither =
    /^pa/.test(inflection) && conjugate(lemma).past === conjugate(lemma).participle && term.endsWith('ed');
  if (!isEither) return { phrase: forms[inflection as Tense] };
  const isOneForm = forms.past === forms.participle && !isNoun(site.next[0]);
  const tense = isOneForm ? 'past' : tenseOfEd(site, plain);
  return tense && { phrase: forms[tense] };
}

/** Fits a form's plain phrase into its place, or gives nothing if the sentence would come out wrong. */
export function fit(site: Site, form: Form): Fit | undefined {
  const { sense } = form;
  switch (sense.grammar) {
    case 'noun':
      return fitNoun(site, form);
    case 'verb':
      return fitVerb(site, form);
    case 'adjective':
      return fitAdjective(site, sense);
    case 'trailing':
      return fitTrailing(site, sense);
    case 'modifier':
      return isBeforeNoun(site) || (site.opensSentence && site.next[0] === ':') ? { phrase: sense.plain } : undefined;
    case 'phrase':
      return { phrase: sense.plain };
  }
}
