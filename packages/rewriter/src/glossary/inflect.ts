import pluralize from 'pluralize';

/** The article that marks a noun as one that can be counted. */
export const ARTICLE: RegExp = /^(?:an?|the) (?=\S)/;

const AFTER_HEAD =
  / (?:of|in|on|to|for|from|with|without|that|which|who|around|above|below|about|inside|outside|under|behind|beside|near|between|through|throughout|at|by|after|before|during|along|over|into|out|up|off|down|away|toward|where|when|while|as|against|than|like|caused|used|given|made|taken|done|put|placed|linked|related|caught|confined|killed|filled|released|cleared|planned|felt|heard|left|lived|blown|trapped|present|using|comparing|leaking|running|getting|broken|involved|unlikely|short)(?= |$)|, (?=(?:an?|or|which) )/;

/** Splits a noun phrase after its main word: "a blood clot" and " in the lung". */
export function splitAtHead(phrase: string): [string, string] {
  const end = phrase.search(AFTER_HEAD);
  return end < 0 ? [phrase, ''] : [phrase.slice(0, end), phrase.slice(end)];
}

/** Whether a noun phrase takes a plural verb. */
export function isPlural(phrase: string): boolean {
  const [head] = splitAtHead(phrase);
  if (
    ARTICLE.test(head.replace(/^the /, '')) ||
    /(?:ics|diabetes|measles|shingles|herpes|rickets|scabies|caries|ascites|gas|pancreas|series|lens)$/.test(head)
  )
    return false;
  return / and |[^sui']s$|ae$|\b(?:feet|teeth|people|children|bacteria|thrombi|emboli|bronchi|alveoli|calculi|rhonchi|nevi|tophi|data|genitalia|viscera|criteria)$/.test(
    head,
  );
}

const EXCEPTIONS = new Map(
  Object.entries({ virus: 'viruses', thrombus: 'thrombi', calculus: 'calculi', axilla: 'axillae' }),
);

/** The plural of a noun phrase that can be counted, without its article. */
export function pluralOf(phrase: string): string | undefined {
  const [head, rest] = splitAtHead(phrase.replace(ARTICLE, ''));
  // In "a rash or lump" and "a test that shows", more than the main word would have to change.
  if (/ (?:or|and) \S+$/.test(head) && !/(?:ing|al|ed) (?:or|and) /.test(head) && head.split(' ').length === 3)
    return undefined;
  const agreed = rest.replace(/^( (?:that|which|who) (?:\w+ly )?)(\w+s)\b/, (_, lead, verb) => lead + plainVerb(verb));
  return (
    (/\p{Lu}$/u.test(head)
      ? `${head}s`
      : head.replace(/[\p{L}]+$/u, (word) => EXCEPTIONS.get(word) ?? pluralize.plural(word))) + agreed
  );
}

const plainVerb = (verb: string): string => ({ is: 'are', has: 'have', was: 'were' })[verb] ?? pluralize.singular(verb);

/** The plurals that a term may have. One that no text uses does no harm. */
export function termPlurals(term: string): string[] {
  if (!/\p{L}$/u.test(term) || isPlural(term) || / (?:of|in|on|to|with) /.test(term)) return [];
  if (/(?:[xs]is)$/.test(term)) return [term.replace(/is$/, 'es')];
  if (/[^aeiou]y$/.test(term)) return [term.replace(/y$/, 'ies')];
  const regular = /(?:s|x|ch|sh)$/.test(term) ? `${term}es` : `${term}s`;
  const latin = term.replace(/(?<=l|chea|ra)a$/, 'ae').replace(/(?<=l)us$/, 'i');
  return latin === term ? [regular] : [regular, latin];
}

const IRREGULAR: Readonly<Record<string, readonly [past: string, participle: string]>> = {
  bleed: ['bled', 'bled'],
  break: ['broke', 'broken'],
  bring: ['brought', 'brought'],
  buy: ['bought', 'bought'],
  come: ['came', 'come'],
  cut: ['cut', 'cut'],
  do: ['did', 'done'],
  feel: ['felt', 'felt'],
  find: ['found', 'found'],
  get: ['got', 'gotten'],
  give: ['gave', 'given'],
  go: ['went', 'gone'],
  grow: ['grew', 'grown'],
  have: ['had', 'had'],
  hold: ['held', 'held'],
  keep: ['kept', 'kept'],
  leave: ['left', 'left'],
  make: ['made', 'made'],
  pay: ['paid', 'paid'],
  put: ['put', 'put'],
  say: ['said', 'said'],
  see: ['saw', 'seen'],
  send: ['sent', 'sent'],
  show: ['showed', 'shown'],
  spread: ['spread', 'spread'],
  take: ['took', 'taken'],
  tell: ['told', 'told'],
  undergo: ['underwent', 'undergone'],
};

/** The forms of a verb. */
export type Tense = 'base' | 'third' | 'past' | 'participle' | 'gerund';

/** Conjugates the first word of a verb phrase. */
export function conjugate(phrase: string): Record<Tense, string> {
  const [, verb, rest] = /^(\S+)(.*)$/.exec(phrase) ?? ['', '', ''];
  const doubles =
    /^[^aeiou]*[aeiou][bdgmnpt]$|(?:cur|mit|fer|trol)$/.test(verb) &&
    !/(?:offer|suffer|vomit|limit|differ)$/.test(verb);
  const stem = doubles ? verb + verb.at(-1) : verb;
  const beforeS = verb.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?:s|x|ch|sh|o)$/, '$&e');
  const regular = `${stem.replace(/(?<=[^aeiou])y$/, 'i').replace(/e$/, '')}ed`;
  const [past, participle] = Object.hasOwn(IRREGULAR, verb) ? IRREGULAR[verb] : [regular, regular];
  return {
    base: phrase,
    third: (verb === 'have' ? 'has' : `${beforeS}s`) + rest,
    past: past + rest,
    participle: participle + rest,
    gerund: `${stem.replace(/ie$/, 'y').replace(/(?<!e)e$/, '')}ing${rest}`,
  };
}

const BRITISH: readonly (readonly [RegExp, string])[] = [
  [/\bhem(?=[ao](?!r$))|(?<=sub|cephal|intra)hem(?=[ao])/g, 'haem'],
  [/(?<=\w)emi(?=as?\b|c\b)/g, 'aemi'],
  [/edema/g, 'oedema'],
  [/esophag/g, 'oesophag'],
  [/(?<=pn|rrh)e(?=a|ic)/g, 'oe'],
  [/(?<=\bp|orthop|gyn|\bf|\bc|mel)e(?=diatr|dic|dist|co|ces\b|cal\b|sar|cum|na\b)/g, 'ae'],
  [/(?<=an|par|dys|hyp|hyper|hypo)esthe/g, 'aesthe'],
  [/\betiolog/g, 'aetiolog'],
  [/\bceliac/g, 'coeliac'],
  [/(?<=tum|behavi|od)or/g, 'our'],
  [/(?<=goit|cent)er\b/g, 're'],
  [/iz(?=e|ing|ation)/g, 'is'],
];

/** The British spelling of an American one. */
export const britishOf = (term: string): string =>
  BRITISH.reduce((spelling, [pattern, letters]) => spelling.replace(pattern, letters), term);
