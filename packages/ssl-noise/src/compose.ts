import { type Noise, type Noised, withCorrupt } from './noise.js';
import { occurrences } from './protect.js';
import type { Random, Sentence, Sequence, Task } from './task.js';

/**
 * Applies tasks in turn, each to the input of the one before, and passes over those that do not apply. The target is
 * the original, unless the last task makes its own. The result has no `spans`, since offsets move between the steps.
 */
export function compose(
  tasks: readonly (Noise | Task | Task<readonly string[]> | Task<readonly number[]>)[],
  { name = tasks.map((task) => task.name).join('+') }: { name?: string } = {},
): Noise {
  if (tasks.length === 0) throw new RangeError('There are no tasks to compose. Give at least one.');
  return withCorrupt(name, <S extends Sequence>(sentence: Sentence<S>, random: Random): Noised<S> | undefined => {
    const kept = sentence.protect?.map(({ start, end }) => sentence.text.slice(start, end));
    let [current, target, applied]: [Sentence<S>, S, boolean] = [sentence, sentence.text, false];
    for (const [i, task] of tasks.entries()) {
      const made = (task as unknown as Task<S>).apply(current, random);
      if (!made) continue;
      if (String(made.target) !== String(current.text)) {
        if (i < tasks.length - 1)
          throw new RangeError(`${task.name} makes a target of its own, so it must come last in ${name}.`);
        target = made.target;
      }
      current = { ...sentence, text: made.input, protect: kept?.flatMap((part) => occurrences(made.input, part)) };
      applied = true;
    }
    return applied ? { input: current.text, target, spans: [] } : undefined;
  });
}
