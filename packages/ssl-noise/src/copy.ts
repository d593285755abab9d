import type { Task } from './task.js';

/** Leaves the sentence as it is: the self-reconstruction of the Basic condition in Xu et al. 2022. */
export function copy(): Task {
  return { name: 'copy', apply: ({ text }) => ({ input: text, target: text }) };
}
