import { type Layout, writeLayout } from './layout.js';
import { createProtector, type Protection } from './protect.js';
import { randomFor } from './random.js';
import type { Corruption, Random, Sentence, Sequence, Span, Token } from './task.js';
import { findWords, type WordOptions, type Words } from './words.js';

/** Options of every noise function. */
export interface NoiseOptions extends WordOptions {
  /** What is never changed, moved apart, or counted toward a rate. */
  readonly protect?: readonly Protection[];
}

/** Options of noise that takes a share of the words. */
export interface RateOptions extends NoiseOptions {
  /** The share of words to corrupt, on average. Default 0.15. */
  readonly rate?: number;
}

type Form<S> = S extends string ? string : S extends readonly number[] ? number[] : string[];

/** A corruption, with the words of the original that were chosen for it, in order. */
export interface Noised<S extends Sequence = string> extends Corruption<S> {
  readonly spans: readonly Span[];
}

/** A noise function. It is also a task for a mix. */
export interface Noise {
  readonly name: string;
  /** Corrupts one sequence. A seed is mixed with the sequence, so one seed serves a whole corpus. */
  corrupt<S extends Sequence>(sequence: S, random: Random | number): Noised<Form<S>>;
  /** Gives nothing for a sentence that has no words. */
  apply<S extends Sequence>(sentence: Sentence<S>, random: Random): Noised<S> | undefined;
}

/** What a noise function decides. */
export interface Plan {
  readonly input: Layout;
  /** Default: the original. */
  readonly target?: Layout;
  readonly chosen: readonly number[];
}

/** Checks a share. */
export function checkRate(name: string, rate: number): void {
  if (!(rate >= 0 && rate <= 1)) throw new RangeError(`The rate of ${name} is ${rate}, but it must be from 0 to 1.`);
}

/** Checks that a special token suits a sequence: ids need a number, and text needs a string. */
export function tokenFor(sequence: Sequence, token: Token, option: string): Token {
  if (typeof token === typeof sequence[0]) return token;
  const [form, kind] = typeof sequence[0] === 'number' ? ['token ids', 'an id'] : ['text', 'a string'];
  throw new RangeError(`Noise on ${form} needs ${option} to be ${kind}, but it is ${JSON.stringify(token)}.`);
}

/** Gives a noise function its direct call. */
export function withCorrupt(name: string, apply: Noise['apply']): Noise {
  const corrupt = (text: Sequence, random: Random | number): Noised<Sequence> => {
    if (typeof random !== 'number' && typeof random !== 'function')
      throw new RangeError(`${name} needs a seed. Call corrupt(text, 1).`);
    return (
      apply({ text }, typeof random === 'number' ? randomFor(text, random) : random) ?? {
        input: text,
        target: text,
        spans: [],
      }
    );
  };
  return { name, apply, corrupt: corrupt as Noise['corrupt'] };
}

/** Makes a noise function from its rule, which gives nothing to leave the sequence as it is. */
export function createNoise(
  name: string,
  options: NoiseOptions,
  plan: (words: Words, random: Random, sequence: Sequence) => Plan | undefined,
): Noise {
  const findProtected = options.protect && createProtector(options.protect);
  return withCorrupt(name, ({ text, protect = [] }, random) => {
    const words = findWords(text, findProtected ? [...protect, ...findProtected(text)] : protect, options);
    if (words.starts.length === 0) return undefined;
    const planned = plan(words, random, text);
    if (!planned) return { input: text, target: text, spans: [] };
    return {
      input: writeLayout(text, words, planned.input),
      target: planned.target ? writeLayout(text, words, planned.target) : text,
      spans: planned.chosen.map((word) => ({ start: words.starts[word], end: words.ends[word] })),
    };
  });
}
