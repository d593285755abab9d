import type { Style } from '@kba/corpus';
import { readText } from '@kba/corpus/node';
import { metricsNamed, parseRatingKey, parseRatings, type ReadRating } from '@kba/pipeline';
import { createRewriter } from '@kba/rewriter';
import {
  type Correlation,
  correlateRatings,
  type Item,
  type MetricCorrelation,
  QUESTIONS,
  type RatingSummary,
  type ResamplingOptions,
  summarizeRatings,
} from '@kba/style-metrics';
import { UsageError } from '../failure.js';
import { formatTable } from '../format-table.js';
import { writeOutput } from '../output.js';
import { type ModelFlags, readModels } from './models.js';

/** The flags of `kba rate summarize`. */
export interface SummarizeFlags extends ResamplingOptions, Pick<ModelFlags, 'classifier' | 'lm'> {
  readonly key?: string[];
  readonly to: Style;
  readonly metrics?: string[];
  readonly json?: boolean;
}

const warn = (message: string): void => void process.stderr.write(`warning: ${message}\n`);

async function readRatings(files: readonly string[], { key = [], to }: SummarizeFlags): Promise<ReadRating[]> {
  const keys = await Promise.all(key.map(async (file) => parseRatingKey(await readText(file), file)));
  const all = (
    await Promise.all(files.map(async (file) => parseRatings(await readText(file), { file, keys, to })))
  ).flat();
  if (all.length === 0) throw new UsageError(`There is no rating in ${files.join(', ')}. Check the path.`);
  // A rater may download several times, and send every file.
  const keyOf = ({ rater, system, sentence, to: style }: ReadRating, i: number): string =>
    JSON.stringify([rater ?? i, system, sentence, style]);
  const ratings = [...new Map(all.map((rating, i) => [keyOf(rating, i), rating])).values()];
  if (ratings.length < all.length)
    warn(`${all.length - ratings.length} ratings were given again by the same rater. The last of each counts.`);
  return ratings;
}

async function correlationsOf(ratings: readonly ReadRating[], flags: SummarizeFlags): Promise<MetricCorrelation[]> {
  const texts = ratings.filter((rating): rating is ReadRating & Item => rating.source !== undefined);
  if (texts.length === 0) {
    warn('The ratings have no source and output columns, so they are not correlated with metrics.');
    return [];
  }
  const hasReferences = texts.every(({ references }) => references.length > 0);
  const { check } = await createRewriter();
  const models = await readModels(flags, warn);
  if (models.classifier && texts.some(({ to }) => to !== texts[0].to))
    throw new UsageError('--classifier needs ratings of one direction. Summarize each by itself.');
  const metrics = metricsNamed(flags.metrics, { ...models, check, to: texts[0].to, hasReferences });
  const lacking = Object.entries(metrics).find(([, { needsReferences }]) => needsReferences && !hasReferences);
  if (lacking)
    throw new UsageError(
      `${lacking[0]} needs references. Give them to "kba rate create" or in a reference column, or leave it out.`,
    );
  return correlateRatings(texts, metrics);
}

const fixed = (value: number, digits: number): string => (Number.isNaN(value) ? '–' : value.toFixed(digits));

/** The mean look-ups in a system's sources and outputs. */
function lookupsOf(ratings: readonly ReadRating[], system: string): { source: number; output: number } | undefined {
  const counts = ratings.flatMap((rating) => (rating.system === system && rating.lookups ? [rating.lookups] : []));
  const mean = (side: number): number => counts.reduce((total, pair) => total + pair[side], 0) / counts.length;
  return counts.length > 0 ? { source: mean(0), output: mean(1) } : undefined;
}

function describeRates({ systems, agreement }: RatingSummary, ratings: readonly ReadRating[]): string {
  const lookups = systems.map(({ system }) => lookupsOf(ratings, system));
  const rows = [
    ['', ...systems.map(({ system }) => system)],
    ...Object.keys(systems[0].rates).map((name) => [
      name,
      ...systems.map(({ rates }) => {
        const { rate, low, high } = rates[name as keyof typeof rates];
        return `${fixed(rate, 3)} (${fixed(low, 2)} to ${fixed(high, 2)})`;
      }),
    ]),
    ['Sentences, ratings', ...systems.map((one) => `${one.sentences}, ${one.ratings}`)],
    ...(lookups.some(Boolean)
      ? [
          [
            'Look-ups: source, output',
            ...lookups.map((one) => (one ? `${fixed(one.source, 2)}, ${fixed(one.output, 2)}` : '–')),
          ],
        ]
      : []),
  ];
  const alphas = QUESTIONS.map((question) => `${question} ${fixed(agreement[question], 2)}`).join(', ');
  const agreed =
    agreement.items > 0
      ? `Agreement (Krippendorff's alpha) over ${agreement.items} items: ${alphas}.`
      : 'No item has two raters, so there is no agreement to give.';
  return `${formatTable(rows)}\nRanges are 95% intervals. ${agreed}\n`;
}

function describeCorrelations(correlations: readonly MetricCorrelation[], level: MetricCorrelation['level']): string {
  const own = correlations.filter((one) => one.level === level);
  if (own.length === 0) return '';
  const text = ({ r, p }: Correlation): string => fixed(r, 2) + (p < 0.05 ? '*' : ' ');
  const rows = [...new Set(own.map(({ metric }) => metric))].map((name) => [
    name,
    ...own
      .filter(({ metric }) => metric === name)
      .map(({ pearson, spearman }) => `${text(pearson)} ${text(spearman).padStart(6)}`),
  ]);
  const over = `${own[0].pearson.n} ${level === 'system' ? 'systems' : 'outputs'}`;
  return `\nPearson's and Spearman's correlation over ${over}, with * at p < 0.05:\n${formatTable([['', ...QUESTIONS], ...rows])}`;
}

/** Prints what some files of ratings come to. */
export async function summarize(files: readonly string[], flags: SummarizeFlags): Promise<void> {
  const ratings = await readRatings(files, flags);
  const summary = summarizeRatings(ratings, flags);
  const correlations = await correlationsOf(ratings, flags);
  const systems = summary.systems.map((one) => ({ ...one, lookups: lookupsOf(ratings, one.system) }));
  const text = flags.json
    ? `${JSON.stringify({ ...summary, systems, correlations })}\n`
    : describeRates(summary, ratings) +
      describeCorrelations(correlations, 'sentence') +
      describeCorrelations(correlations, 'system');
  await writeOutput(undefined, text);
}
