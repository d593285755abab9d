import { type Form, nounPhraseOf } from '../glossary/forms.js';
import { ARTICLE, isPlural, pluralOf, splitAtHead } from '../glossary/inflect.js';
import type { Fit } from './fit.js';
import { type Site, startOfPrevious } from './site.js';
import { isAuxiliary, isContent, isDeterminer, isNoun, isPreposition, isQualifier, isVerb } from './word-classes.js';

const MASS =
  /(?:(?<!feel|open|narrow|lin)ing|ness|blood|fluid|trouble|damage|pus|gas|sweat|phlegm|stool|tissue|pressure|sugar)$/;
/** Phrases that are really verbs, such as "coughing up blood". */
const CLAUSE =
  /^(?:not \w+ing|breathing (?:in|out)$|hearing things|(?:coughing|vomiting|passing|listening|seeing|feeling|tiring|being|quitting|finding|hiding|keeping|watching|eating|setting|cutting) )/;
const STARTS_WITH_ADJECTIVE =
  /^(?:low|high|poor|fast|slow|small|open|bad|dry|mild|heavy|runny|stuffy|swollen|broken|excess|extra|\w+(?:ed|al|ive|ous|ful|ish|ant|ent)),? /;

/** The adjectives and nouns that stand between a term and its determiner, nearest first. */
export function modifiersOf({ previous }: Site): readonly string[] {
  const end = previous.findIndex((word) => !(isContent(word) || isQualifier(word)) || isDeterminer(word));
  return previous.slice(0, end < 0 ? undefined : end);
}

const isAnyVerb = (word: string | undefined): boolean => isVerb(word) || isAuxiliary(word);

/** Whether a verb or a determiner agrees with a term in number. `words` are those before its modifiers. */
function isAgreedWith([opener = '', ...earlier]: readonly string[], next: readonly string[]): boolean {
  if (/^(?:this|that|these|those|each|every|another|one|two|three|both|several|many|few|\d+)$/.test(opener))
    return true;
  if (earlier.slice(0, 2).includes('there')) return true;
  if (/^(?:,|and|or)$/.test(opener) && earlier.includes('there')) return false;
  const governor = isDeterminer(opener) ? earlier[0] : opener;
  if (isPreposition(governor) || isAnyVerb(governor)) return next[0] === 'that' || next[0] === 'which';
  return next.some(
    (word) => /^(?:is|was|has|does|are|were|have|do)$/.test(word) || (isVerb(word) && !/(?:ed|ing)$/.test(word)),
  );
}

/** Whether a noun that can be counted would need an article of its own. `words` are those before its modifiers. */
function needsArticle(words: readonly string[], next: readonly string[], isCounted: boolean): boolean {
  const [opener, earlier] = words;
  // A writer who gives the term no article at the start of a sentence leaves articles out.
  if (opener === undefined) return !isCounted && next.some(isAnyVerb);
  if (isDeterminer(opener) || opener === 'per' || /^(?:type|kind|form|class|sign|stage|site)e?s?$/.test(earlier ?? ''))
    return false;
  if (opener !== 'of' && (isAnyVerb(opener) || isPreposition(opener))) return !opener.startsWith('den');
  const isInList = words.some((word) => /^(?:no|any|without|den(?:y|ies|ied)|:)$/.test(word));
  return /^(?:,|and|or|but|of|if|when|that|because)$/.test(opener) && !isInList && [...words, ...next].some(isAnyVerb);
}

/** Whether the words around a term would make nonsense of a phrase in its place. */
function clashes(site: Site, phrase: string, modifiers: readonly string[]): boolean {
  const [head, tail] = splitAtHead(phrase);
  const [next = ''] = site.next;
  const opener = site.previous[modifiers.length];
  const isDenied = /^(?:no|any)$/.test(opener ?? '') && !isAuxiliary(site.previous[1]);
  if (
    CLAUSE.test(phrase) &&
    (modifiers.length > 0 || next === 'of' || isNoun(next) || (isDeterminer(opener) && !isDenied))
  )
    return true;
  // "Blood in the urine" cannot stand before another noun, or take "of" or "left".
  if (tail && (next === 'of' || /^['’\d]/.test(next) || !modifiers.every(isQualifier))) return true;
  if (/ (?:when|that) /.test(tail) && isPreposition(next)) return true;
  if ((tail || / (?:and|or) /.test(head)) && isNoun(next) && !next.endsWith('ing')) return true;
  // Nor can "low oxygen" follow another noun, as in "tissue low oxygen".
  return (
    STARTS_WITH_ADJECTIVE.test(head) &&
    modifiers.length > 0 &&
    !isQualifier(modifiers[0]) &&
    !/^(?:left|right)$|ed$/.test(modifiers[0])
  );
}

/** Fits a plain noun phrase into a term's place, with the right article and number. */
export function fitNoun(site: Site, form: Form): Fit | undefined {
  const phrase = nounPhraseOf(form);
  const modifiers = modifiersOf(site);
  const bare = phrase?.replace(ARTICLE, '') ?? '';
  if (!phrase || clashes(site, bare, modifiers)) return undefined;
  const [words, [next = '', second = '']] = [site.previous.slice(modifiers.length), site.next];
  const [opener = ''] = words;
  const changesNumber = isPlural(phrase) !== (form.inflection === 'plural' || isPlural(form.lemma));
  if (isNoun(next) && !next.endsWith('ing')) {
    // "An antiarrhythmic drug" is no "heart rhythm medicine drug".
    return changesNumber
      ? undefined
      : { phrase: /^(?:drug|agent|medic|therap|treatment)/.test(next) ? bare.replace(/ medicine$/, '') : bare };
  }
  const [, singular, rest] = /\bthere (is|was)( (?:no|some|also) )$/i.exec(site.before) ?? [];
  if (singular && changesNumber && isPlural(phrase)) {
    return { phrase, start: site.start - (singular + rest).length, lead: (singular === 'is' ? 'are' : 'were') + rest };
  }
  if (changesNumber && isAgreedWith(words, site.next)) return undefined;

  if (bare === phrase) {
    const isMass = form.sense.isCounted || isPlural(phrase) || MASS.test(splitAtHead(bare)[0]);
    const isCountedHere = /^(?:an?|one|each|every|another)$/.test(opener) && !(next === 'of' && /^\d/.test(second));
    if (!isMass || !isCountedHere) return { phrase };
    return modifiers.length === 0 && /^an?$/.test(opener) ? { phrase, start: startOfPrevious(site, 1) } : undefined;
  }
  if (opener === 'of' && /^(?:episodes?|cases?|rates?|number|incidence|frequency)$/.test(words[1] ?? ''))
    return { phrase: pluralOf(phrase) ?? bare };
  const isTerse = form.sense.isCounted && form.sense.to === 'expert';
  if (isTerse || !modifiers.every(isQualifier) || !needsArticle(words, site.next, form.sense.isCounted))
    return { phrase: bare };
  if (modifiers.length === 0) return { phrase };
  return {
    phrase: bare,
    article: { at: startOfPrevious(site, modifiers.length), word: phrase.startsWith('the ') ? 'the' : 'a' },
  };
}
