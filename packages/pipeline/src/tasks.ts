import { kba } from '@kba/kba-noise';
import {
  copy,
  corruptSpans,
  createProtector,
  deleteWords,
  infill,
  mask,
  permuteSentences,
  type RateOptions,
  shuffleWords,
  switchWords,
  type Task,
} from '@kba/ssl-noise';
import type { Edges } from '@kba/umls-graph';
import { PipelineError } from './errors.js';
import { importUserModule } from './user-module.js';

/** Options of {@link createTasks}. */
export interface TaskOptions extends Pick<RateOptions, 'rate' | 'protect'> {
  /** For the `kba` task. */
  readonly graph?: Edges;
  readonly swapProbability?: number;
  /** JavaScript files whose default export is a task or a list of tasks. They are run as they are, so trust them. */
  readonly modules?: readonly string[];
}

const BUILT_IN: Readonly<Record<string, (options: TaskOptions) => Task>> = {
  kba({ graph = { edges: [] }, swapProbability, protect }) {
    const [task, findProtected] = [kba(graph, { probability: swapProbability }), protect && createProtector(protect)];
    return findProtected
      ? {
          ...task,
          apply: (sentence, random) => task.apply({ ...sentence, protect: findProtected(sentence.text) }, random),
        }
      : task;
  },
  mask,
  switch: switchWords,
  delete: deleteWords,
  copy,
  bert: (options) => ({ ...mask({ ...options, policy: 'bert' }), name: 'bert' }),
  infill,
  spans: corruptSpans,
  shuffle: shuffleWords,
  permute: permuteSentences,
};

/** The names of the built-in tasks. */
export const TASK_NAMES: readonly string[] = Object.keys(BUILT_IN);

async function importTasks(file: string): Promise<Task[]> {
  const { loaded, fail } = await importUserModule(file, 'KBA_BAD_TASK');
  return [loaded.default as Task].flat().map((task: Task | undefined): Task => {
    if (typeof task?.name !== 'string' || typeof task.apply !== 'function' || typeof task === 'function') {
      return fail('its default export must be a task, { name, apply(sentence, random) }, or a list of them.');
    }
    if (TASK_NAMES.includes(task.name)) fail(`${task.name} is the name of a built-in task. Choose another.`);
    const attempt: Task['apply'] = (sentence, random) => {
      try {
        return task.apply(sentence, random);
      } catch (cause) {
        return fail(`the task ${task.name} failed: ${(cause as Error).message}`, cause);
      }
    };
    return {
      name: task.name,
      apply(sentence, random) {
        const made = attempt(sentence, random);
        const isValid = !made || (typeof made.input === 'string' && typeof made.target === 'string');
        return isValid ? made : fail(`the task ${task.name} must give { input, target } with two strings, or nothing.`);
      },
    };
  });
}

/** The tasks with these names, built in or from the user's modules. */
export async function createTasks(names: readonly string[], options: TaskOptions = {}): Promise<Task[]> {
  const own = (await Promise.all((options.modules ?? []).map(importTasks))).flat();
  return names.map((name) => {
    const task = TASK_NAMES.includes(name) ? BUILT_IN[name](options) : own.find((other) => other.name === name);
    if (task) return task;
    throw new PipelineError(
      'KBA_BAD_TASK',
      `There is no task "${name}". The tasks are ${[...TASK_NAMES, ...own.map((other) => other.name)].join(', ')}.`,
    );
  });
}
