import { choose, countFor } from './choose.js';
import type { Item } from './layout.js';
import { checkRate, createNoise, type Noise, type RateOptions, tokenFor } from './noise.js';
import type { Token } from './task.js';

/** Options of {@link mask}. */
export interface MaskOptions extends RateOptions {
  /** What stands in for a word, or for each of its tokens. Default `[MASK]`. */
  readonly token?: Token;
  /** `bert` masks 80% of the chosen words, replaces 10% at random and keeps 10% (Devlin et al. 2019). Default `plain`. */
  readonly policy?: 'plain' | 'bert';
  /** The tokens that `bert` draws from. Default: the sentence's own. */
  readonly vocabulary?: ArrayLike<Token>;
}

/** Replaces words with a mask token, at least one. */
export function mask(options: MaskOptions = {}): Noise {
  const { rate = 0.15, token = '[MASK]', policy = 'plain', vocabulary } = options;
  checkRate('mask', rate);
  if (policy !== 'plain' && policy !== 'bert')
    throw new RangeError(`policy is "${policy}", but it must be plain or bert.`);
  if (vocabulary?.length === 0) throw new RangeError('The vocabulary is empty. Give some tokens, or leave it out.');
  return createNoise('mask', options, ({ starts, ends, free }, random, sequence) => {
    const masked = [tokenFor(sequence, token, 'token')];
    const anyToken = (): Token => {
      if (vocabulary)
        return tokenFor(sequence, vocabulary[Math.floor(random() * vocabulary.length)], 'each of the vocabulary');
      const word = free[Math.floor(random() * free.length)];
      return typeof sequence === 'string' ? sequence.slice(starts[word], ends[word]) : sequence[starts[word]];
    };
    const items: Item[] = starts.map((_, i) => i);
    const chosen = choose(free, countFor(rate, free.length, random), random);
    for (const word of chosen) {
      const fate = policy === 'bert' ? random() : 0;
      const length = typeof sequence === 'string' ? 1 : ends[word] - starts[word];
      if (fate < 0.8) items[word] = length === 1 ? masked : new Array(length).fill(token);
      else if (fate < 0.9) items[word] = Array.from({ length }, anyToken);
    }
    return { input: { items }, chosen };
  });
}
