import { shuffled } from './choose.js';
import { createNoise, type Noise, type NoiseOptions } from './noise.js';
import type { Sequence, Token } from './task.js';
import type { Words } from './words.js';

/** Options of {@link permuteSentences}. */
export interface PermuteOptions extends NoiseOptions {
  /** Whether a word or token ends a sentence. Token ids need it. Default: by punctuation, but not "Dr." or "e.g.". */
  readonly endsSentence?: (token: never, next: never) => boolean;
}

const ABBREVIATION = /^\p{Ps}?(\p{Lu}|(\p{L}\.)+\p{L}|dr|mrs?|ms|prof|st|vs|fig|al|approx)\.$/iu;

function byPunctuation(token: Token, next: Token): boolean {
  if (typeof token === 'number')
    throw new RangeError('Sentences of token ids need endsSentence, such as (id) => id === 4.');
  return (
    /\p{Sentence_Terminal}[\p{Pe}\p{Pf}"']*$/u.test(token) &&
    !ABBREVIATION.test(token) &&
    !(/^\p{Ll}/u.test(String(next)) && /^\p{L}{1,3}\.$/u.test(token))
  );
}

/** Protected tokens at the two ends, such as `[CLS]` and `[SEP]`, stay there. In a text they go with their sentence. */
function movingRange(sequence: Sequence, { starts, free }: Words): [first: number, last: number] {
  return typeof sequence === 'string' ? [0, starts.length - 1] : [free[0] ?? 0, free.at(-1) ?? -1];
}

/** BART's sentence permutation (Lewis et al. 2020). The order of two sentences or more always changes. */
export function permuteSentences(options: PermuteOptions = {}): Noise {
  const endsSentence = (options.endsSentence ?? byPunctuation) as typeof byPunctuation;
  return createNoise('permute', options, (words, random, sequence) => {
    const { starts, ends } = words;
    const [first, last] = movingRange(sequence, words);
    const tokenOf = (word: number, at: number): Token =>
      typeof sequence === 'string' ? sequence.slice(starts[word], ends[word]) : sequence[at];
    const sentences: number[][] = [[]];
    for (let word = first; word <= last; word++) {
      sentences[sentences.length - 1].push(word);
      if (word < last && endsSentence(tokenOf(word, ends[word] - 1), tokenOf(word + 1, starts[word + 1])))
        sentences.push([]);
    }
    if (sentences.length < 2) return undefined;
    let order = sentences;
    while (order.every((sentence, i) => sentence === sentences[i])) order = shuffled(sentences, random);
    const around = (moved: number[]): number[] => starts.map((_, word) => moved[word - first] ?? word);
    // The space between two sentences stays where it is.
    const places = around(order.flatMap((sentence, i) => sentence.with(0, sentences[i][0])));
    return {
      input: { items: around(order.flat()), places },
      chosen: sentences.filter((sentence, i) => sentence !== order[i]).flat(),
    };
  });
}
