import { join } from 'node:path';
import type { Style } from '@kba/corpus';
import { readJsonLines } from '@kba/corpus/node';
import {
  bootstrapInterval,
  compareSystems,
  type Interval,
  type Metric,
  sariMetric,
  trainLanguageModel,
} from '@kba/style-metrics';
import { FILES } from '../run-folder.js';
import { METRICS, type MetricOptions } from '../scoring/metrics.js';
import type { StageRecords } from '../stages/all.js';
import type { CorpusSentence } from '../stages/corpus.js';
import type { RewriteRecord } from '../stages/rewrite.js';
import { classifierOf, forLanguageModel } from '../stages/score.js';
import { COPY, type Column, type Variant } from './load.js';

/** A variant that has run. */
export interface VariantRun extends Variant {
  readonly folder: string;
  readonly stages: StageRecords;
}

/** One value of a table. */
export interface VariantScore {
  readonly score: number;
  /** The 95% bootstrap interval, over the test sentences or the edges. */
  readonly interval?: Interval;
  /** The p-value of its difference from the first variant. */
  readonly p?: number;
}

/** The variants, and the input unchanged, in one direction. */
export interface ExperimentTable {
  readonly to: Style;
  readonly sentences: number;
  readonly rows: readonly {
    readonly name: string;
    /** The time of all its stages, with those that it shares. */
    readonly seconds?: number;
    readonly scores: Partial<Record<Column, VariantScore>>;
  }[];
}

function metricOf(column: Exclude<Column, 'edge-recall'>, options: MetricOptions): Metric {
  if (column === 'sari-add') {
    const sari = sariMetric();
    return { ...sari, score: (...counts) => ({ ...sari.score(...counts), score: sari.score(...counts).add }) };
  }
  const metric: Metric = METRICS[column].create(options);
  if (column !== 'perplexity') return metric;
  return { ...metric, count: (item) => metric.count({ ...item, output: forLanguageModel(item.output) }) };
}

function recallOf({ stages }: VariantRun, to: Style): VariantScore | undefined {
  const found = stages.recall?.summary.find((summary) => summary.to === to);
  if (!found) return undefined;
  const edges = Array.from({ length: found.edges }, (_, i) => [Number(i < Math.round(found.recall * found.edges)), 1]);
  return { score: found.recall, interval: bootstrapInterval(edges, ([swapped, all]) => swapped / all) };
}

/** Scores the variants' rewrites side by side. The classifier and the language model are those of the first. */
export async function compareVariants(
  runs: readonly VariantRun[],
  columns: readonly Column[],
): Promise<ExperimentTable[]> {
  const [first] = runs;
  const corpus = await readJsonLines<CorpusSentence>(join(first.folder, FILES.sentences));
  const models = {
    ...(columns.includes('style') && { classifier: classifierOf(corpus, first.recipe.seed) }),
    ...(columns.includes('perplexity') && {
      languageModel: trainLanguageModel(corpus.map(({ text }) => forLanguageModel(text))),
    }),
  };
  const rewrites = await Promise.all(
    runs.map(({ folder }) => readJsonLines<RewriteRecord>(join(folder, FILES.rewrites))),
  );
  return [...new Set(first.recipe.score.to)].map((to) => {
    const records = rewrites.map((all) => all.filter((record) => record.to === to));
    const [sources, references] = [records[0].map(({ input }) => input), records[0].map((record) => record.references)];
    const systems = [
      ...runs.map(({ name }, i) => ({ name, outputs: records[i].map(({ output }) => output) })),
      { name: COPY, outputs: sources },
    ];
    const metrics = columns.flatMap((column) =>
      column === 'edge-recall' ? [] : [[column, metricOf(column, { ...models, to })]],
    );
    const results = compareSystems({ sources, references, systems }, Object.fromEntries(metrics));
    const scoreOf = (column: Column, row: number): VariantScore | undefined => {
      if (column === 'edge-recall') return runs[row] && recallOf(runs[row], to);
      const { score, interval, p } = results[column][row];
      return { score, interval, p };
    };
    const rows = systems.map(({ name }, row) => ({
      name,
      seconds: runs[row] && Object.values(runs[row].stages).reduce((total, { seconds }) => total + seconds, 0),
      scores: Object.fromEntries(columns.map((column) => [column, scoreOf(column, row)])),
    }));
    return { to, sentences: sources.length, rows };
  });
}
