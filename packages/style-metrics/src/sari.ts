import { countNgrams } from './ngrams.js';
import { checkAligned, checkReferences, type References, type Score } from './score.js';
import { tokenize13a } from './tokenize.js';

/** SARI and its three parts, each from 0 to 100. */
export interface SariScore extends Score {
  readonly add: number;
  readonly keep: number;
  readonly delete: number;
}

/** How much the output and the references did of one operation, and how much of it they did alike. */
class Tally {
  private output = 0;
  private references = 0;
  private shared = 0;

  count(output: number, references: number): void {
    this.output += output;
    this.references += references;
    this.shared += Math.min(output, references);
  }

  get f1(): number {
    return this.shared === 0 ? 0 : (2 * this.shared) / (this.output + this.references);
  }
}

/**
 * SARI (Xu et al. 2016) in EASSE's form: lower-cased 13a tokens, counts pooled over the corpus, and F1 for all three
 * operations. It rewards deletion, so read `add` beside it.
 */
export function sari(sources: readonly string[], outputs: readonly string[], references: References): SariScore {
  checkAligned(outputs, sources, 'sources');
  checkReferences(outputs, references);
  const tallies = [1, 2, 3, 4].map((order) => ({ order, add: new Tally(), keep: new Tally(), delete: new Tally() }));
  for (const [i, text] of outputs.entries()) {
    const [source, output, ...others] = [sources[i], text, ...references[i]].map((line) =>
      tokenize13a(line.toLowerCase()),
    );
    for (const tally of tallies) {
      const [before, after] = [countNgrams(tally.order, source), countNgrams(tally.order, output)];
      const wanted = countNgrams(tally.order, ...others);
      for (const ngram of new Set([...after.keys(), ...wanted.keys()])) {
        if (!before.has(ngram)) tally.add.count(Number(after.has(ngram)), Number(wanted.has(ngram)));
      }
      // The source and the output count once for each reference, since the references' counts are summed.
      for (const [ngram, count] of before) {
        const had = count * others.length;
        const kept = Math.min(had, (after.get(ngram) ?? 0) * others.length);
        const toKeep = Math.min(had, wanted.get(ngram) ?? 0);
        tally.keep.count(kept, toKeep);
        tally.delete.count(had - kept, had - toKeep);
      }
    }
  }
  const part = (name: 'add' | 'keep' | 'delete'): number =>
    (100 * tallies.reduce((total, tally) => total + tally[name].f1, 0)) / tallies.length;
  const parts = { add: part('add'), keep: part('keep'), delete: part('delete') };
  return {
    score: (parts.add + parts.keep + parts.delete) / 3,
    signature: 'sari|variant:easse|case:lower|tok:13a',
    ...parts,
  };
}
