import type { Style } from '@kba/umls-graph';
import type { GlossaryEntry } from './entry.js';
import { ARTICLE, britishOf, conjugate, isPlural, pluralOf, type Tense, termPlurals } from './inflect.js';

/** An entry in one direction, with its defaults filled in. On the way to expert, `plain` is the expert term. */
export interface Sense extends Required<Omit<GlossaryEntry, 'reverse'>> {
  /** Whether the term was written with an article. */
  readonly isCounted: boolean;
  readonly to: Style;
}

/** One way that a sense appears in a text. */
export interface Form {
  readonly term: string;
  readonly sense: Sense;
  /** The spelling that it is a form of. A term is explained once for all its forms. */
  readonly lemma: string;
  readonly inflection: Tense | 'plural';
}

function sensesOf(entry: GlossaryEntry, to: Style): Sense[] {
  const { term, plain, use = 'replace', context = '', reverse } = entry;
  const grammar = entry.grammar ?? (ARTICLE.test(term) || ARTICLE.test(plain) ? 'noun' : 'phrase');
  const sense = { term, plain, grammar, use, context, to, isCounted: grammar === 'noun' && ARTICLE.test(term) };
  if (to === 'lay' || use === 'keep') return [sense];
  if (!reverse) return [];
  return [{ ...sense, term: plain, plain: term.split('|')[0].trim(), use: 'replace', isCounted: ARTICLE.test(plain) }];
}

/** Every form of some entries, in the order of the entries. A form that an entry spells out goes before a derived one. */
export function formsOf(entries: readonly GlossaryEntry[], to: Style): Form[] {
  const [written, derived] = [[] as Form[], [] as Form[]];
  for (const sense of entries.flatMap((entry) => sensesOf(entry, to))) {
    for (const spelling of sense.term.split('|')) {
      const lemma = sense.grammar === 'noun' ? spelling.trim().replace(ARTICLE, '') : spelling.trim();
      for (const term of new Set([lemma, britishOf(lemma)])) {
        written.push({ term, sense, lemma, inflection: 'base' });
        const tenses = sense.grammar === 'verb' ? Object.entries(conjugate(term)).slice(1) : [];
        for (const [tense, form] of tenses) derived.push({ term: form, sense, lemma, inflection: tense as Tense });
        const plurals = sense.grammar === 'noun' ? termPlurals(term) : [];
        for (const form of plurals) derived.push({ term: form, sense, lemma, inflection: 'plural' });
      }
    }
  }
  return [...written, ...derived];
}

/** The plain phrase in the number of a noun's form, if it has one. */
export function nounPhraseOf({ sense: { plain }, inflection }: Form): string | undefined {
  if (inflection !== 'plural' || isPlural(plain)) return plain;
  return /^an? /.test(plain) ? pluralOf(plain) : undefined;
}

/** What a form means, for a bracket or a list of definitions. */
export function definitionOf(form: Form): string {
  const { sense, inflection } = form;
  if (sense.grammar === 'verb') return conjugate(sense.plain)[inflection as Tense];
  return nounPhraseOf(form) ?? sense.plain;
}

/** The terms of a glossary with their meanings, as the fact check's `equivalents`. */
export function equivalentsOf(entries: readonly GlossaryEntry[]): [term: string, meaning: string][] {
  return formsOf(entries, 'lay')
    .filter(({ sense: { use }, term }) => use !== 'keep' && use !== 'ambiguous' && !term.includes('#'))
    .map((form) => [form.term, definitionOf(form)]);
}
