import { createRandom } from './random.js';
import type { Sentence, Task } from './task.js';

/** A training example. `style` is that of the target. */
export interface Example {
  readonly task: string;
  readonly style?: string;
  readonly input: string;
  readonly target: string;
}

/** Options of {@link mix}. */
export interface MixOptions {
  readonly tasks: readonly Task[];
  /** Default 0. */
  readonly seed?: number;
  /** Each epoch draws fresh noise for the same sentences. Default 0. */
  readonly epoch?: number;
}

/**
 * Applies every task to every sentence that it fits, lazily. An example depends only on the seed, the epoch, the
 * sentence's position and the task's name, so adding a task changes no other example.
 */
export function mix(
  corpus: Iterable<string | Sentence>,
  { tasks, seed = 0, epoch = 0 }: MixOptions,
): Generator<Example> {
  const repeated = tasks.find(({ name }, i) => tasks.findIndex((other) => other.name === name) < i);
  if (repeated) throw new RangeError(`Two tasks are named ${repeated.name}. Rename one: { ...task, name: 'other' }.`);
  return (function* (): Generator<Example> {
    let index = 0;
    for (const item of corpus) {
      const sentence: Sentence = typeof item === 'string' ? { text: item } : item;
      for (const task of tasks) {
        const made = task.apply(sentence, createRandom(seed, epoch, index, task.name));
        if (made) yield { task: task.name, style: sentence.style, input: made.input, target: made.target };
      }
      index++;
    }
  })();
}
