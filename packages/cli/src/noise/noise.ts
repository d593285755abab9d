import { CorpusError, type Sentence, type Style } from '@kba/corpus';
import { readText, streamSentences } from '@kba/corpus/node';
import { createTasks, drawExamples } from '@kba/pipeline';
import { type Example, mix } from '@kba/ssl-noise';
import { parseGraph } from '@kba/umls-graph';
import { canReread } from '../can-reread.js';
import { UsageError } from '../failure.js';
import { writeOutput } from '../output.js';

/** The flags of `kba noise`. */
export interface NoiseFlags {
  readonly tasks?: readonly string[];
  readonly graph?: string;
  readonly style?: Style;
  readonly column?: string;
  readonly rate?: number;
  readonly seed?: number;
  readonly epoch?: number;
  readonly shard?: { index: number; count: number };
  readonly protect?: readonly string[];
  readonly swapProbability?: number;
  readonly minPerEdge?: number;
  readonly module?: readonly string[];
  readonly output?: string;
}

const CHUNK = 1 << 16;

const lineOf = ({ task, style, input, target }: Example): string =>
  `${JSON.stringify({ task, style: style ?? null, input, target })}\n`;

async function* sentencesIn(
  file: string,
  { style, column }: NoiseFlags,
  needsStyle: boolean,
  end = Number.POSITIVE_INFINITY,
): AsyncGenerator<Sentence> {
  let read = 0;
  for await (const batch of streamSentences(file, { style, column })) {
    const unstyled = needsStyle && batch.find((sentence) => !sentence.style);
    if (unstyled)
      throw new CorpusError(
        { file, line: unstyled.line },
        "the kba task needs the sentence's style. Give --style expert or --style lay.",
      );
    yield* batch.slice(0, end - read);
    read += batch.length;
    if (read >= end) return;
  }
}

/** The first sentence of a shard, and the first after it. */
async function boundsOf(file: string, { shard, style, column }: NoiseFlags): Promise<number[]> {
  if (!shard) return [0, Number.POSITIVE_INFINITY];
  let total = 0;
  for await (const { length } of streamSentences(file, { style, column })) total += length;
  return [shard.index, shard.index + 1].map((part) => Math.floor((total * part) / shard.count));
}

async function* inChunks(examples: Iterable<Example> | AsyncIterable<Example>): AsyncGenerator<string> {
  let chunk = '';
  for await (const example of examples) {
    chunk += lineOf(example);
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Does the work of `kba noise`. */
export async function noise(file: string, flags: NoiseFlags): Promise<void> {
  const { tasks: names = ['mask', 'switch', 'delete', ...(flags.graph ? ['kba'] : [])] } = flags;
  const usesKba = names.includes('kba');
  if (usesKba && flags.graph === undefined)
    throw new UsageError('The kba task needs a term graph. Give --graph, which kba graph makes.');
  if (!usesKba && (flags.minPerEdge ?? flags.swapProbability) !== undefined)
    throw new UsageError('--min-per-edge and --swap-probability are for the kba task. Add it to --tasks.');
  if (new Set(names).size < names.length) throw new UsageError('Name each task once.');
  const graph = flags.graph === undefined ? undefined : parseGraph(await readText(flags.graph), { file: flags.graph });
  const tasks = await createTasks(names, { ...flags, graph, modules: flags.module });
  // These two need a second look at the corpus, so it is held in memory.
  if (flags.minPerEdge || (flags.shard && !canReread(file))) {
    const corpus: Sentence[] = [];
    for await (const sentence of sentencesIn(file, flags, usesKba)) corpus.push(sentence);
    return writeOutput(flags.output, inChunks(drawExamples(corpus, { ...flags, tasks, graph })));
  }
  const [start, end] = await boundsOf(file, flags);
  const examples = mix(sentencesIn(file, flags, usesKba, end), { tasks, seed: flags.seed, epoch: flags.epoch, start });
  await writeOutput(flags.output, inChunks(examples));
}
