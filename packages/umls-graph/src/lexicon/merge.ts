import { groupBy } from '../group-by.js';
import { type ConceptFact, isCui, type LexiconEntry, type LexiconPart } from './entry.js';

/** The CUIs that an ontology gives its terms. One that it gives to two terms would merge what it keeps apart. */
export function cuiLinks({ facts }: LexiconPart): { concept: string; cui: string }[] {
  return [...groupBy(facts, ({ cui }) => cui)].flatMap(([cui, [{ concept }, ...others]]) =>
    others.every((other) => other.concept === concept) ? { concept, cui } : [],
  );
}

/** Gives the one id of concepts that are the same. A term keeps its own unless another lexicon has its CUI too. */
function identify(files: readonly LexiconPart[]): (concept: string) => string {
  const links = groupBy(files.flatMap(cuiLinks), ({ cui }) => cui);
  const used = new Set(
    files.flatMap(({ entries }) => entries.flatMap(({ concept }) => (links.has(concept) ? concept : []))),
  );
  const merged = new Map<string, string>();
  const idOf = (concept: string): string => (merged.has(concept) ? idOf(merged.get(concept) as string) : concept);
  for (const [cui, claims] of links) {
    if (claims.length === 1 && !used.has(cui)) continue;
    for (const { concept } of claims) {
      const [kept, gone] = [idOf(cui), idOf(concept)].sort(
        (a, b) => Number(isCui(b)) - Number(isCui(a)) || (a < b ? -1 : 1),
      );
      if (kept !== gone) merged.set(gone, kept);
    }
  }
  return idOf;
}

/** Each term's kind in an ontology: the name of the branch that it is in, just below the root. */
export function branchFacts({ entries, facts }: LexiconPart): ConceptFact[] {
  const parents = new Map(
    facts.flatMap(({ concept, parent }): [string, string][] => (parent ? [[concept, parent]] : [])).reverse(),
  );
  const names = new Map(entries.map(({ concept, term }): [string, string] => [concept, term]).reverse());
  return [...parents.keys()].map((concept) => {
    const path = new Set([concept]); // A set, because a faulty file may go round in a circle.
    for (const step of path) if (parents.has(parents.get(step) ?? '')) path.add(parents.get(step) as string);
    return { concept, kind: names.get([...path][path.size - 1]) };
  });
}

/**
 * Merges lexicons by CUI, and gives each entry its concept's kind and definition. The first lexicon that has one wins,
 * but a semantic type goes before any other kind. `allows` judges a concept by its semantic types, if it has any.
 */
export function mergeLexicons(
  files: readonly LexiconPart[],
  allows?: (types: readonly ConceptFact[], concept: string) => boolean,
): LexiconEntry[] {
  const idOf = identify(files);
  const facts = groupBy(
    files.flatMap((file) => file.facts),
    ({ concept }) => idOf(concept),
  );
  const links = groupBy(files.flatMap(cuiLinks), ({ concept }) => idOf(concept));
  const details = new Map<string, Omit<LexiconEntry, 'term'> | undefined>();
  function detailsOf(concept: string): Omit<LexiconEntry, 'term'> | undefined {
    const known = [concept, ...(links.get(concept) ?? []).map(({ cui }) => cui)].flatMap((id) => facts.get(id) ?? []);
    const types = known.filter(({ type }) => type);
    if (allows && !allows(types, concept)) return undefined;
    const [kind, definition] = [
      (types[0] ?? known.find((fact) => fact.kind))?.kind,
      known.find((fact) => fact.definition)?.definition,
    ];
    return { concept, ...(kind && { kind }), ...(definition && { definition }) };
  }
  return files.flatMap(({ entries }) =>
    entries.flatMap((entry) => {
      const concept = idOf(entry.concept);
      if (!details.has(concept)) details.set(concept, detailsOf(concept));
      const found = details.get(concept);
      return found ? { ...entry, ...found } : [];
    }),
  );
}
