import { type Alignment, BandedDistance } from './banded-distance.js';
import { corpusScore, itemsOf, type Metric, sentenceScore } from './metric.js';
import { toSymbols } from './ngrams.js';
import type { References, Score } from './score.js';
import { splitOnSpaces } from './tokenize.js';

/** Options of {@link ter}. */
export interface TerOptions {
  /** Default false, as in sacrebleu. */
  readonly caseSensitive?: boolean;
}

// tercom's limits on a shift's length and reach, and sacrebleu's on the shifts that are tried for one sentence.
const [LONGEST, FARTHEST, MOST_TRIES] = [10, 50, 1000];

/** Moves `length` words from `start` to before the word at `to`. */
interface Shift {
  readonly start: number;
  readonly length: number;
  readonly to: number;
}

function shifted(words: readonly number[], { start, length, to }: Shift): number[] {
  const rest = words.slice();
  const moved = rest.splice(start, length);
  rest.splice(to > start + length ? to - length : to, 0, ...moved);
  return rest;
}

/** Moves of a run that the reference has, where both it and its place there are wrong (Snover et al. 2006, §3). */
function* shiftsOf(words: readonly number[], reference: readonly number[], alignment: Alignment): Generator<Shift> {
  const { places, outputErrors, referenceErrors } = alignment;
  for (let start = 0; start < words.length; start++) {
    const end = Math.min(reference.length, start + FARTHEST + 1);
    for (let goal = Math.max(0, start - FARTHEST); goal < end; goal++) {
      const longest = Math.min(LONGEST, words.length - start, reference.length - goal);
      for (let length = 1; length <= longest && words[start + length - 1] === reference[goal + length - 1]; length++) {
        const isWrong =
          outputErrors[start + length] > outputErrors[start] && referenceErrors[goal + length] > referenceErrors[goal];
        if (!isWrong || (places[goal] >= start && places[goal] < start + length)) continue;
        for (let after = goal - 1, previous = -1; after < goal + length; after++) {
          const to = after < 0 ? 0 : places[after] + 1;
          if (to !== previous) yield { start, length, to };
          previous = to;
        }
      }
    }
  }
}

/** The insertions, deletions, substitutions and shifts from an output to a reference, with the shifts found greedily. */
function countEdits(output: readonly number[], reference: readonly number[]): number {
  if (output.length === 0 || reference.length === 0) return output.length + reference.length;
  const table = new BandedDistance(reference, output.length);
  for (let [words, shifts, tries] = [output, 0, 0]; ; shifts++) {
    const alignment = table.align(words);
    let best: (Shift & { distance: number }) | undefined;
    for (const shift of shiftsOf(words, reference, alignment)) {
      if (++tries >= MOST_TRIES) return shifts + alignment.distance;
      const { start, length, to } = shift;
      const distance = table.distance(shifted(words, shift), Math.min(start, to));
      if (!best || (distance - best.distance || best.length - length || start - best.start || to - best.to) < 0)
        best = { ...shift, distance };
    }
    if (!best || best.distance >= alignment.distance) return shifts + alignment.distance;
    words = shifted(words, best);
  }
}

/** The translation edit rate, as a {@link Metric}: edits to the nearest reference, over the references' mean length. */
export function terMetric({ caseSensitive = false }: TerOptions = {}): Metric {
  const signature = `ter|case:${caseSensitive ? 'mixed' : 'lc'}|tok:tercom|norm:no|punct:yes|asian:no`;
  return {
    needsReferences: true,
    better: 'lower',
    count({ output, references }) {
      const [words, ...others] = toSymbols(
        [output, ...references].map((text) => splitOnSpaces(caseSensitive ? text : text.toLowerCase())),
      );
      const edits = Math.min(...others.map((other) => countEdits(words, other)));
      return [edits, others.reduce((total, { length }) => total + length, 0) / others.length];
    },
    score: ([edits, length]) => ({ score: 100 * (length > 0 ? edits / length : Math.sign(edits)), signature }),
  };
}

/** Corpus TER as sacrebleu computes it. Lower is better, and it can pass 100. */
export const ter = (outputs: readonly string[], references: References, options?: TerOptions): Score =>
  corpusScore(terMetric(options), itemsOf(outputs, undefined, references));

/** The TER of one sentence. */
export const sentenceTer = (output: string, references: readonly string[], options?: TerOptions): Score =>
  sentenceScore(terMetric(options), { output, references });
