import type { Tokenizer } from '@kba/seq2seq-runtime';
import type { Pair } from './pairs.js';

/** One output of a generator, with what it can be judged against. */
export interface Attempt {
  readonly source: string;
  readonly output: string;
  /** People's rewrites of the source. */
  readonly references: readonly string[];
  /** The style that was asked for. */
  readonly style?: string;
}

/** Scores an output. Higher is better, and a range of 0 to 1 keeps the weights comparable. */
export type Reward = (attempt: Attempt) => number | Promise<number>;

/** One term of the total reward. */
export interface WeightedReward {
  readonly weight: number;
  readonly reward: Reward;
}

/** Each reward's value for each output. */
export async function scoreOutputs(
  outputs: readonly Pair[],
  rewards: Readonly<Record<string, WeightedReward>>,
  tokenizer: Tokenizer,
): Promise<Record<string, number[]>> {
  const attempts = outputs.map(({ input, target, references, style }): Attempt => {
    const ids = [...target].filter((id) => id !== tokenizer.special.end);
    return { source: input, output: tokenizer.decode(ids, input), references, style };
  });
  const scores: Record<string, number[]> = {};
  for (const [name, { reward }] of Object.entries(rewards)) {
    scores[name] = await Promise.all(attempts.map((attempt) => reward(attempt)));
    const wrong = scores[name].findIndex((score) => !Number.isFinite(score));
    if (wrong >= 0)
      throw new RangeError(`The reward ${name} gave ${scores[name][wrong]}. Make it give a finite number.`);
  }
  return scores;
}

/** The mean of some values. */
export const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/**
 * Each reward less its baseline, which is the mean reward of the other samples for the same source. That does not
 * depend on the sample itself, so the gradient stays unbiased. The rewards come `samples` to a source.
 */
export function advantages(rewards: readonly number[], samples: number): number[] {
  return rewards.map((reward, i) => {
    const first = i - (i % samples);
    return mean(rewards.slice(first, first + samples).flatMap((other, j) => (first + j === i ? [] : reward - other)));
  });
}
