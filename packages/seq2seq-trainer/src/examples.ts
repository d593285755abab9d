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
  /** A factor on its gradient. Default 1. */
  readonly weight?: number;
}

/** Gives a function that tokenises an example, or gives nothing if it is over the model's length. */
export function exampleEncoder({ architecture, tokenizer }: Network): (example: Example) => TokenExample | undefined {
  const { styles, prompts = {}, config } = architecture;
  const openings = new Map<string, readonly number[]>([
    ...Object.entries(styles).map(([style, id]) => [style, [id]] as const),
    ...Object.entries(prompts).map(([style, prompt]) => [style, tokenizer.encode(prompt)] as const),
  ]);
  const { end } = tokenizer.special;
  return ({ task, style, input, target }) => {
    const opening = openings.get(style as string);
    if (!opening) {
      const known = [...openings.keys()].join(' and ');
      throw new RangeError(`An example of ${task} has the style ${JSON.stringify(style)}, but the model has ${known}.`);
    }
    const [from, to] = [tokenizer.encode(input), tokenizer.encode(target)];
    if (Math.max(from.length, to.length) > config.maxLength) return undefined;
    return { task, source: Int32Array.of(...opening, ...from, end), target: Int32Array.of(...to, end) };
  };
}

/** Tokenises examples and groups them by task. Those over the model's length are counted and left out, never cut. */
export function tokenizeExamples(
  examples: Iterable<Example>,
  network: Network,
): { tasks: Map<string, TokenExample[]>; tooLong: number } {
  const [encode, tasks] = [exampleEncoder(network), new Map<string, TokenExample[]>()];
  let tooLong = 0;
  for (const example of examples) {
    const [encoded, kept] = [encode(example), tasks.get(example.task) ?? []];
    tasks.set(example.task, kept);
    if (encoded) kept.push(encoded);
    else tooLong++;
  }
  return { tasks, tooLong };
}
