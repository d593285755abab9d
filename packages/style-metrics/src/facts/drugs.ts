import { DRUG_NAMES, DRUG_STEM } from './drug-names.js';
import type { Pair } from './pair-facts.js';
import type { Fact, Passage } from './passage.js';

const GENERIC_OF = new Map(
  DRUG_NAMES.split(/\s+/).flatMap((names) => names.split('=').map((name, _, [generic]) => [name, generic] as const)),
);
const found = new WeakMap<Passage, Fact[]>();

/** The drugs that a passage names. A value is the generic name. */
export function findDrugs(passage: Passage): Fact[] {
  const drugs =
    found.get(passage) ??
    passage.words.flatMap(({ key }, i) => {
      const singular = key.replace(/(?<=[nl]|ine)s$/, '');
      const generic = GENERIC_OF.get(key) ?? GENERIC_OF.get(singular) ?? (DRUG_STEM.test(key) ? key : undefined);
      return generic ? passage.fact(i, i + 1, generic) : [];
    });
  found.set(passage, drugs);
  return drugs;
}

/** The drug that a dose or a frequency belongs to, if the text makes that plain. */
export function drugOf(passage: Passage, fact: Fact): string | undefined {
  if (passage.keys.includes(' respectively ')) return undefined;
  const drugs = findDrugs(passage).filter(({ from }) => passage.sentence[from] === passage.sentence[fact.from]);
  const near = drugs.filter(({ from }) => passage.phrase[from] === passage.phrase[fact.from]);
  if (near.length > 0) return near.every(({ value }) => value === near[0].value) ? near[0].value : undefined;
  const follows = /^[,:|]$/.test(passage.words[fact.from - 1]?.key ?? '');
  return drugs.find(({ to }) => follows && to === fact.from - 1)?.value;
}

/** Whether a value that both texts have went from one drug to another. `others` are the output's facts of its kind. */
export function isMisattributed(
  [source, output]: readonly [Passage, Passage],
  pair: Pair<Fact>,
  others: readonly Fact[],
): boolean {
  const [before, after] = [drugOf(source, pair.source), drugOf(output, pair.output)];
  if (!before || !after || before === after) return false;
  // If the drug itself was changed, that is the problem to report.
  const stays = findDrugs(output).some(({ value }) => value === before);
  return stays && !others.some((fact) => fact.value === pair.source.value && drugOf(output, fact) === before);
}
