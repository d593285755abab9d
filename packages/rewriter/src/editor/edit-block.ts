import { indefiniteArticle, type Replacement, type Style } from '@kba/umls-graph';
import { definitionOf, type Form } from '../glossary/forms.js';
import { ARTICLE, splitAtHead } from '../glossary/inflect.js';
import type { Edit, RewriteOptions } from '../rewrite.js';
import type { Term } from './find-terms.js';
import { type Fit, fit } from './fit.js';
import { isJargon } from './jargon.js';
import { endOfGloss, isGlossed, isInProperName, isUsedAsTerm, sharesNoun, standsNearby } from './surroundings.js';
import { isBe } from './word-classes.js';
import { explainTerm, moveBehind, replaceTerm, withArticle } from './write-edit.js';

/** What the editing of one document shares. */
export interface Editing {
  readonly to: Style;
  readonly terms: NonNullable<RewriteOptions['terms']>;
  /** The first and last words of terms that have several. */
  readonly openers: ReadonlySet<string>;
  readonly closers: ReadonlySet<string>;
  /** The terms that have been explained so far. */
  readonly explained: Set<string>;
}

/** What is to become of a term: it is replaced if it has a `fit`, and otherwise explained. */
interface Plan extends Pick<Term, 'site'> {
  readonly form: Form;
  readonly fit?: Fit;
}

function plan({ site, forms }: Term, { to, terms, openers, closers }: Editing): Plan[] {
  const barred = forms.findIndex(({ sense }) => sense.use === 'keep' || sense.use === 'ambiguous');
  const usable = barred < 0 ? forms : forms.slice(0, barred);
  if (usable.length === 0 || isInProperName(site, usable[0])) return [];
  for (const form of usable) {
    const { use, grammar } = form.sense;
    const keepsName =
      to === 'lay' && (use === 'define' || terms === 'explain' || (terms === 'auto' && use === 'explain'));
    if (keepsName) return use === 'simplify' ? [] : [{ site, form }];
    const isStranded = sharesNoun(site, form, openers) || (to === 'expert' && !isUsedAsTerm(site, form, closers));
    const fitted = isStranded ? undefined : fit(site, form);
    if (!fitted) continue;
    // "Kidney tubulointerstitial" helps nobody, and hides the name to look up.
    if (grammar === 'modifier' && isJargon(site.next[0] ?? '') && !openers.has(site.next[0])) return [];
    const repeats = standsNearby(site, fitted.phrase, form) && !endOfGloss(site, fitted.phrase);
    return repeats ? [] : [{ site, form, fit: fitted }];
  }
  const [form] = usable;
  const { use, grammar } = form.sense;
  const isExplainable =
    grammar === 'noun' || grammar === 'trailing' || (grammar === 'modifier' && isBe(site.previous[0]));
  return to === 'lay' && use !== 'simplify' && isExplainable ? [{ site, form }] : [];
}

/** Whether an adjective is part of the name that follows it, as in "chronic bronchitis". */
function belongsTo(block: string, { site, form: { sense, term } }: Plan, next: Plan, name: Plan): boolean {
  if (block.slice(site.end, next.site.start).trim() || sense.use !== 'replace' || term.endsWith('ed')) return false;
  // In "acute and chronic pain" the adjective is one of a list.
  if (/^(?:and|or)$/.test(site.previous[0]) && /(?:al|ic|ute|ive|ous|ar|nt)$/.test(site.previous[1])) return false;
  const meaning = definitionOf(name.form).replace(ARTICLE, '');
  if (sense.grammar === 'modifier') return meaning.split(' ').length <= 2;
  const isPlace = /^(?:on|in|of|at|by|through|inside|after|before|during|present|caused) /.test(sense.plain);
  return (
    name.form.sense.use !== 'define' &&
    (sense.grammar === 'adjective' ||
      (sense.grammar === 'trailing' && isPlace && !splitAtHead(meaning)[1].includes(' that ')))
  );
}

/** The meaning of a name with its adjectives: "a long-term lung infection on both sides". */
function compose(adjectives: readonly Plan[], name: Plan): string {
  const meaning = definitionOf(name.form);
  const plains = (isTrailing: boolean): string[] =>
    adjectives.flatMap(({ form: { sense } }) =>
      (sense.grammar === 'trailing') === isTrailing && !meaning.includes(sense.plain) ? sense.plain : [],
    );
  const phrase = [...plains(false), meaning.replace(ARTICLE, ''), ...plains(true)].join(' ');
  const article = ARTICLE.exec(meaning)?.[0] ?? '';
  return (article.startsWith('a') ? `${indefiniteArticle(phrase)} ` : article) + phrase;
}

/** The edits that a block's terms call for, in order and without overlaps. */
export function editBlock(block: string, terms: readonly Term[], editing: Editing): Edit[] {
  const plans = terms.flatMap((term) => plan(term, editing));
  const edits: Edit[] = [];
  const add = (kind: Edit['kind'], { start, end, original, replacement }: Replacement, definition: string): void => {
    if (start >= (edits.at(-1)?.end ?? 0)) edits.push({ kind, start, end, original, replacement, definition });
  };
  /** Takes back the edits from an offset on, to make them part of a larger one. */
  const takeBack = (from: number): Edit[] => edits.splice(edits.findLastIndex(({ start }) => start < from) + 1);
  const definitionsOf = (parts: readonly Edit[]): string[] => parts.flatMap(({ definition }) => definition ?? []);

  function explain(name: Plan, adjectives: readonly Plan[]): void {
    const { site, form } = name;
    const key = [...adjectives, name].map((part) => part.form.lemma.toLowerCase()).join(' ');
    const definition = compose(adjectives, name);
    if (editing.explained.has(key) || /^['’]/.test(site.after)) return;
    editing.explained.add(key).add(form.lemma.toLowerCase());
    if (standsNearby(site, definitionOf(form), form) || isGlossed(site)) return;
    add('explain', explainTerm(block, site, definition, adjectives[0]?.site.start), definition);
  }

  function replace({ site, form }: Plan, fitted: Fit): void {
    add('replace', replaceTerm(block, site, form, fitted), editing.to === 'lay' ? definitionOf(form) : form.sense.term);
    if (
      !fitted.article ||
      edits.some(({ start, end }) => start < (fitted.article?.at ?? 0) && end > (fitted.article?.at ?? 0))
    )
      return;
    const parts = takeBack(fitted.article.at);
    if (parts.length > 0) add('replace', withArticle(block, fitted.article, parts), definitionsOf(parts).join('; '));
  }

  for (let i = 0; i < plans.length; i++) {
    const run = plans.slice(i, i + 4);
    const length = run.findIndex(({ form }) => form.sense.grammar === 'noun');
    const name = run[length];
    if (name && !name.fit && run.slice(0, length).every((part, j) => belongsTo(block, part, run[j + 1], name))) {
      explain(name, run.slice(0, length));
      i += length;
      continue;
    }
    const { site, form, fit: fitted } = plans[i];
    if (!fitted) explain(plans[i], []);
    else if (!fitted.behind) replace(plans[i], fitted);
    else {
      const inner = plans.slice(i + 1, i + 6).filter((part) => part.site.start < (fitted.behind ?? 0));
      const isSimple = ({ site: { end }, fit: own }: Plan): boolean =>
        own !== undefined && !own.behind && end <= (fitted.behind ?? 0);
      if (!inner.every(isSimple)) explain(plans[i], []);
      else {
        const parts = inner.map((part) => replaceTerm(block, part.site, part.form, { phrase: part.fit?.phrase ?? '' }));
        const definitions = [form, ...inner.map((part) => part.form)].map(definitionOf);
        add(
          'replace',
          moveBehind(block, site, form, { ...fitted, article: inner.at(-1)?.fit?.article }, parts),
          definitions.join('; '),
        );
        i += inner.length;
      }
    }
  }
  return edits;
}
