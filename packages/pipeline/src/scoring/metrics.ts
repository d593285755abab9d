import {
  bleuMetric,
  type Classifier,
  chrfMetric,
  copiesMetric,
  type FactCheck,
  factErrorsMetric,
  fleschKincaidMetric,
  type LanguageModel,
  lengthRatioMetric,
  type MeteorOptions,
  type Metric,
  meteorMetric,
  nltkBleuMetric,
  perplexityMetric,
  sariMetric,
  styleAccuracyMetric,
  type TokenizerName,
  terMetric,
} from '@kba/style-metrics';

/** What some of the metrics need. */
export interface MetricOptions extends Pick<MeteorOptions, 'synonyms'> {
  /** For BLEU and METEOR. */
  readonly tokenize?: TokenizerName;
  /** For BLEU and chrF. */
  readonly lowercase?: boolean;
  readonly check?: FactCheck;
  readonly classifier?: Classifier;
  /** The style that `style` looks for. Default `lay`. */
  readonly to?: string;
  readonly languageModel?: LanguageModel;
}

function needed<Value>(value: Value | undefined, metric: string, what: string): Value {
  if (value === undefined) throw new RangeError(`${metric} needs ${what}. Give one, or leave it out.`);
  return value;
}

/** A metric, and how its values are shown: with so many decimals, or as a percentage. */
interface Entry {
  readonly label: string;
  readonly digits: number | '%';
  create(options: MetricOptions): Metric;
}

/** The metrics by name, in the order of a table. */
export const METRICS = {
  sari: { label: 'SARI', digits: 2, create: () => sariMetric() },
  'sari-xu': { label: 'SARI (Xu)', digits: 2, create: () => sariMetric({ variant: 'xu' }) },
  'sari-huggingface': { label: 'SARI (Hugging Face)', digits: 2, create: () => sariMetric({ variant: 'huggingface' }) },
  bleu: { label: 'BLEU', digits: 2, create: bleuMetric },
  'self-bleu': { label: 'Self-BLEU', digits: 2, create: () => nltkBleuMetric({ against: 'source' }) },
  chrf: { label: 'chrF', digits: 2, create: chrfMetric },
  'chrf++': { label: 'chrF++', digits: 2, create: ({ lowercase }) => chrfMetric({ lowercase, wordOrder: 2 }) },
  ter: { label: 'TER', digits: 2, create: () => terMetric() },
  meteor: { label: 'METEOR', digits: 4, create: meteorMetric },
  fkgl: { label: 'Reading grade', digits: 2, create: fleschKincaidMetric },
  length: { label: 'Length ratio', digits: 2, create: lengthRatioMetric },
  copies: { label: 'Copies', digits: '%', create: copiesMetric },
  facts: { label: 'Fact errors', digits: '%', create: ({ check }) => factErrorsMetric(check) },
  style: {
    label: 'Style accuracy',
    digits: '%',
    create: ({ classifier, to = 'lay' }) => styleAccuracyMetric(needed(classifier, 'style', 'a classifier'), to),
  },
  perplexity: {
    label: 'Perplexity',
    digits: 1,
    create: ({ languageModel }) => perplexityMetric(needed(languageModel, 'perplexity', 'a language model')),
  },
} as const satisfies Record<string, Entry>;

/** The name of a metric. */
export type MetricName = keyof typeof METRICS;

/** Every name that {@link metricsNamed} takes. */
export const METRIC_NAMES = Object.keys(METRICS) as readonly MetricName[];

/** The metrics with these names. With none, the usual ones, as far as there are references and models for them. */
export function metricsNamed(
  names: readonly string[] | undefined,
  options: MetricOptions & { readonly hasReferences: boolean },
): Partial<Record<MetricName, Metric>> {
  const usual = [
    ...(options.hasReferences ? ['sari', 'bleu', 'chrf', 'ter', 'meteor'] : []),
    ...['self-bleu', 'fkgl', 'length', 'copies', 'facts'],
    ...(options.classifier ? ['style'] : []),
    ...(options.languageModel ? ['perplexity'] : []),
  ];
  const entries = (names ?? usual).map((written) => {
    const name = METRIC_NAMES.find((known) => known === written.toLowerCase());
    if (!name) throw new RangeError(`There is no metric "${written}". The metrics are ${METRIC_NAMES.join(', ')}.`);
    return [name, METRICS[name].create(options)];
  });
  return Object.fromEntries(entries);
}

/** A metric's value as text. */
export function formatScore(name: MetricName, value: number): string {
  const { digits } = METRICS[name];
  return digits === '%' ? `${(100 * value).toFixed(1)}%` : value.toFixed(digits);
}
