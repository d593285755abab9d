import { coverEdges, type KbaExample } from '@kba/kba-noise';
import { type Example, type MixOptions, mix, type Sentence } from '@kba/ssl-noise';
import type { Edges, StyledSentence } from '@kba/umls-graph';

/** Options of {@link drawExamples}. */
export interface DrawOptions extends Pick<MixOptions, 'tasks' | 'seed' | 'epoch'> {
  readonly graph?: Edges;
  /** The fewest `kba` examples of each edge in each direction. */
  readonly minPerEdge?: number;
  /** One of `count` stretches of the corpus. In order, they make up the whole output. */
  readonly shard?: { readonly index: number; readonly count: number };
}

const fieldsOf = ({ task, style, input, target }: Example): Example => ({ task, style, input, target });

/** Every task on every sentence, and after them the examples that bring each edge up to its minimum. */
export function* drawExamples(
  corpus: readonly Sentence[],
  { graph, minPerEdge, shard: { index, count } = { index: 0, count: 1 }, ...options }: DrawOptions,
): Generator<Example> {
  const [start, end] = [index, index + 1].map((part) => Math.floor((corpus.length * part) / count));
  for (const example of mix(corpus.slice(0, end), { ...options, start })) yield fieldsOf(example);
  const tasks = options.tasks.filter(({ name }) => name === 'kba');
  if (!graph || !minPerEdge || tasks.length === 0 || index < count - 1) return;
  const examples = mix(corpus, { ...options, tasks }) as Iterable<Example & KbaExample>;
  for (const example of coverEdges(graph, corpus as readonly StyledSentence[], {
    ...options,
    minimum: minPerEdge,
    examples,
  })) {
    yield fieldsOf({ task: 'kba', ...example });
  }
}
