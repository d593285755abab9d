import type { Network } from './network.js';

/** One thing to learn: given `input` and `style`, write `target`. Examples of a `task` share one term of the loss. */
export interface Example {
  readonly task: string;
  /** The style of the target. */
  readonly style?: string;
  readonly input: string;
  readonly target: string;
}

/** An example as token ids. `source` has its style and end tokens, and `target` its end token. */
export interface TokenExample {
  readonly task: string;
  readonly source: Int32Array;
  readonly target: Int32Array;
}

/** Tokenises examples and groups them by task. Those over the model's length are counted and left out, never cut. */
export function tokenizeExamples(
  examples: Iterable<Example>,
  { architecture, tokenizer }: Network,
): { tasks: Map<string, TokenExample[]>; tooLong: number } {
  const { styles, prompts = {}, config } = architecture;
  const openings = new Map<string, readonly number[]>([
    ...Object.entries(styles).map(([style, id]) => [style, [id]] as const),
    ...Object.entries(prompts).map(([style, prompt]) => [style, tokenizer.encode(prompt)] as const),
  ]);
  const tasks = new Map<string, TokenExample[]>();
  let tooLong = 0;
  for (const { task, style, input, target } of examples) {
    const opening = openings.get(style as string);
    if (!opening) {
      const known = [...openings.keys()].join(' and ');
      throw new RangeError(`An example of ${task} has the style ${JSON.stringify(style)}, but the model has ${known}.`);
    }
    const kept = tasks.get(task) ?? [];
    tasks.set(task, kept);
    const [from, to] = [tokenizer.encode(input), tokenizer.encode(target)];
    const { end } = tokenizer.special;
    if (Math.max(from.length, to.length) > config.maxLength) tooLong++;
    else kept.push({ task, source: Int32Array.of(...opening, ...from, end), target: Int32Array.of(...to, end) });
  }
  return { tasks, tooLong };
}
