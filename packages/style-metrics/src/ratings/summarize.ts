import { ratio, sumCounts } from '../metric.js';
import { krippendorffAlpha } from '../statistics/agreement.js';
import { bootstrapInterval, type Interval, type ResamplingOptions } from '../statistics/resample.js';

/** The three questions of Xu et al. 2022. */
export const QUESTIONS = ['content', 'understanding', 'grammar'] as const;

/** One of the questions. */
export type Question = (typeof QUESTIONS)[number];

/** One rater's answers on one output, each from 1 to 5. `understanding` is high if the output is easier than its source. */
export interface Rating extends Readonly<Record<Question, number>> {
  readonly system: string;
  /** Names the source sentence. */
  readonly sentence: string;
  /** Names what the rater saw, where several systems share an output. Default: the system and the sentence. */
  readonly item?: string;
  readonly rater?: string;
  /** The style that was asked for. Toward `expert`, harder is better. Default `lay`. */
  readonly to?: 'lay' | 'expert';
}

/** Each success rate, and the answers that must all be 4 or 5 for it. */
const RATES = {
  CSR: ['content'],
  USR: ['understanding'],
  GSR: ['grammar'],
  UCSR: ['understanding', 'content'],
  UGSR: ['understanding', 'grammar'],
  OSR: QUESTIONS,
} as const;

/** One system's success rates, each from 0 to 1, with its 95% interval. */
export interface SystemRates {
  readonly system: string;
  readonly sentences: number;
  readonly ratings: number;
  readonly rates: Readonly<Record<keyof typeof RATES, Interval & { readonly rate: number }>>;
}

/** What some ratings come to. */
export interface RatingSummary {
  readonly systems: readonly SystemRates[];
  /** Krippendorff's ordinal alpha for each question, over the `items` that more than one rater saw. */
  readonly agreement: Readonly<Record<Question | 'items', number>>;
}

/** Groups values by a key, in the order of first sight. */
export function groupBy<Value>(values: Iterable<Value>, keyOf: (value: Value) => string): Value[][] {
  const groups = new Map<string, Value[]>();
  for (const value of values) if (!groups.get(keyOf(value))?.push(value)) groups.set(keyOf(value), [value]);
  return [...groups.values()];
}

/** An answer on a scale where 5 is best, whichever way the text was rewritten. */
export const meritOf = (rating: Rating, question: Question): number =>
  question === 'understanding' && rating.to === 'expert' ? 6 - rating[question] : rating[question];

/** The share of some ratings that count toward a rate. */
export const successOf = (ratings: readonly Rating[], rate: keyof typeof RATES): number =>
  ratings.filter((rating) => RATES[rate].every((question) => meritOf(rating, question) >= 4)).length / ratings.length;

/** The key of the sentence that a rating is of. */
export const sentenceKey = ({ sentence, to = 'lay' }: Rating): string => `${to} ${sentence}`;

function ratesOf(ratings: readonly Rating[], options: ResamplingOptions): SystemRates {
  const sentences = groupBy(ratings, sentenceKey);
  const rates = Object.keys(RATES).map((name) => {
    const rows = sentences.map((own) => [successOf(own, name as keyof typeof RATES), 1]);
    const mean = ([total, count]: readonly number[]): number => ratio(total, count);
    const [rate, { low, high }] = [mean(sumCounts(rows)), bootstrapInterval(rows, mean, options)];
    // Resampling finds no doubt in a rate of 0 or 1. There the bound is Clopper and Pearson's.
    const sure = 0.025 ** (1 / rows.length);
    return [name, { rate, low: rate === 1 ? sure : low, high: rate === 0 ? 1 - sure : high }];
  });
  return {
    system: ratings[0].system,
    sentences: sentences.length,
    ratings: ratings.length,
    rates: Object.fromEntries(rates),
  };
}

/**
 * The six success rates of Xu et al. 2022 for each system, and the raters' agreement. Each sentence weighs the same,
 * however many rated it, and the intervals resample sentences.
 */
export function summarizeRatings(ratings: readonly Rating[], options: ResamplingOptions = {}): RatingSummary {
  for (const [i, rating] of ratings.entries()) {
    const bad = QUESTIONS.find((question) => ![1, 2, 3, 4, 5].includes(rating[question]));
    if (bad)
      throw new RangeError(`Rating ${i + 1} has ${rating[bad]} for ${bad}, but it must be a whole number from 1 to 5.`);
  }
  const itemKey = (rating: Rating): string => rating.item ?? JSON.stringify([rating.system, sentenceKey(rating)]);
  // An answer that stands for several systems was given once.
  const items = groupBy(ratings, itemKey).map((all) => all.filter(({ system }) => system === all[0].system));
  const alphas = QUESTIONS.map((question) => [
    question,
    krippendorffAlpha(items.map((all) => all.map((rating) => rating[question]))),
  ]);
  return {
    systems: groupBy(ratings, ({ system }) => system).map((own) => ratesOf(own, options)),
    agreement: { ...Object.fromEntries(alphas), items: items.filter(({ length }) => length > 1).length },
  };
}
