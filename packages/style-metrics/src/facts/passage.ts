import type { Span } from './problem.js';
import type { Word } from './words.js';

/** Something that the words from `from` up to `to` of a passage state. */
export interface Fact extends Span {
  readonly from: number;
  readonly to: number;
  readonly value: string;
  /** Set if it is part of a term's meaning, as "low" is of "thrombocytopenia": the stems that it describes there. */
  readonly implied?: readonly string[];
}

/** Compiles a pattern for whole keys, which single spaces separate. `#` stands for any number. */
export function phrase(pattern: string, flags = ''): RegExp {
  const source = pattern.replace(/\s*\n\s*/g, '').replaceAll('#', String.raw`-?\d[\d.e+-]*`);
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`, flags);
}

/** Builds a function that finds the phrases of each value. Where two start at one word, the earlier value wins. */
export function finder(phrases: Readonly<Record<string, string>>): (passage: Passage) => Fact[] {
  const values = Object.keys(phrases);
  const pattern = phrase(values.map((value) => `(${phrases[value]})`).join('|'), 'g');
  return (passage) =>
    passage.find(pattern).map(({ fact, groups }) => ({ ...fact, value: values[groups.findIndex(Boolean)] }));
}

const REACH = 10;
const ENDS_CLAUSE = /^(?:;|\||but|however|although|though|except|whereas|while|because|unless|until)$/;
const ENDS_PHRASE = /^(?:[,:]|and|or|then|plus|versus|vs|than|compared|with|followed)$/;

/** The sentences of one text that correspond to some of the other. */
export class Passage {
  /** For each word, the number of its sentence, of its clause, and of the phrase within that. */
  readonly sentence: number[] = [];
  readonly clause: number[] = [];
  readonly phrase: number[] = [];
  /** The words that start a term. */
  readonly terms: number[] = [];
  /** The keys, with a pilcrow between sentences so that no pattern spans two. */
  readonly keys: string;
  private readonly offsets: number[] = [];
  private readonly wordAt = new Map<number, number>();
  private readonly anchors = new WeakMap<Fact, Map<string, number>>();

  constructor(readonly words: readonly Word[]) {
    let [keys, sentence, clause, part] = ['', 0, 0, 0];
    for (const [i, { key, opens, term }] of words.entries()) {
      if (opens) [keys, sentence] = [`${keys}¶ `, sentence + 1];
      if (opens || ENDS_CLAUSE.test(key)) clause++;
      if (opens || ENDS_CLAUSE.test(key) || ENDS_PHRASE.test(key)) part++;
      if (term && i + term.length <= words.length) this.terms.push(i);
      this.sentence.push(sentence);
      this.clause.push(clause);
      this.phrase.push(part);
      this.offsets.push(keys.length);
      this.wordAt.set(keys.length, i);
      keys += `${key} `;
    }
    this.keys = keys;
  }

  /** The fact that some words state. */
  fact(from: number, to: number, value: string): Fact {
    return { from, to, value, start: this.words[from].start, end: this.words[to - 1].end };
  }

  /** Every match of a global {@link phrase}. Its value is its keys. */
  find(pattern: RegExp): { fact: Fact; groups: (string | undefined)[] }[] {
    const found = [];
    // Not `matchAll`, which copies the pattern: that took longer than the search.
    for (let match = pattern.exec(this.keys); match; match = pattern.exec(this.keys)) {
      const from = this.wordAt.get(match.index) as number;
      found.push({ fact: this.fact(from, from + match[0].split(' ').length, match[0]), groups: match.slice(1) });
    }
    return found;
  }

  /** The keys of up to `count` words before a word, with a space at each end. */
  before(at: number, count = 8): string {
    return ` ${this.keys.slice(at > count ? this.offsets[at - count] : 0, this.offsets[at])}`;
  }

  /** The keys of up to `count` words from a word on, with a space after each. */
  after(at: number, count = 8): string {
    const from = at < this.words.length ? this.offsets[at] - (this.words[at].opens ? 2 : 0) : this.keys.length;
    return this.keys.slice(from, this.offsets[at + count]);
  }

  /** The stems of a word, and those of its meanings if it starts a term. */
  stemsAt(at: number): string[] {
    const { stem, term } = this.words[at];
    const meant = term ? term.meanings.flat().flatMap((word) => word.stem ?? []) : [];
    return stem ? [stem, ...meant] : meant;
  }

  /** The words that a fact describes, each weighted by how near it stands. */
  anchorsOf(fact: Fact): Map<string, number> {
    const known = this.anchors.get(fact);
    if (known) return known;
    const weights = new Map(fact.implied?.map((stem) => [stem, 1]));
    for (const [edge, step] of [
      [fact.from, -1],
      [fact.to - 1, 1],
    ]) {
      let rank = 0;
      for (let i = edge + step; this.sentence[i] === this.sentence[edge] && Math.abs(i - edge) <= REACH; i += step) {
        const stems = this.stemsAt(i);
        const weight = (this.phrase[i] === this.phrase[edge] ? 1 : 0.3) / (1 + rank / 2);
        for (const stem of stems) weights.set(stem, Math.max(weights.get(stem) ?? 0, weight));
        if (stems.length > 0) rank++;
      }
    }
    this.anchors.set(fact, weights);
    return weights;
  }

  /** Whether a word stands in a bracket, where a rewrite puts its explanations. */
  isInBracket(at: number): boolean {
    return /\( [^()¶]*$/.test(this.before(at, 30).replace(/\( [^()]*\) /g, ''));
  }
}

/** Makes a finder also give the facts that a term implies, if it states none itself and has one meaning. */
export function withImplied(find: (passage: Passage) => Fact[]): (passage: Passage) => Fact[] {
  const known = new WeakMap<readonly Word[], Pick<Fact, 'value' | 'implied'>[]>();
  const impliedBy = (meaning: readonly Word[]): Pick<Fact, 'value' | 'implied'>[] =>
    find(new Passage(meaning)).map(({ value, to }) => ({
      value,
      implied: meaning.slice(to).flatMap(({ stem }) => stem ?? []),
    }));
  return (passage) => {
    const facts = find(passage);
    const stated = facts.length;
    for (const from of passage.terms) {
      const { length, meanings } = passage.words[from].term as NonNullable<Word['term']>;
      if (meanings.length > 1 || facts.some((fact) => fact.from < from + length && fact.to > from)) continue;
      if (!known.has(meanings[0])) known.set(meanings[0], impliedBy(meanings[0]));
      for (const { value, implied } of known.get(meanings[0]) ?? [])
        facts.push({ ...passage.fact(from, from + length, value), implied });
    }
    return facts.length > stated ? facts.sort((a, b) => a.from - b.from) : facts;
  };
}
