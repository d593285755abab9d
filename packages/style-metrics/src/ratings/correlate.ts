import { corpusScore, type Item, type Metric, sentenceScore } from '../metric.js';
import { type Correlation, pearson, spearman } from '../statistics/correlation.js';
import { groupBy, meritOf, QUESTIONS, type Question, type Rating, sentenceKey, successOf } from './summarize.js';

/** How well one metric follows the answers to one question. */
export interface MetricCorrelation {
  readonly metric: string;
  readonly question: Question;
  /** `sentence` compares outputs by their mean answer, and `system` compares systems by their success rate. */
  readonly level: 'sentence' | 'system';
  readonly pearson: Correlation;
  readonly spearman: Correlation;
}

const RATE_OF = { content: 'CSR', understanding: 'USR', grammar: 'GSR' } as const;
const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** Correlates metrics with ratings that carry their texts. Systems are compared too, if there are three or more. */
export function correlateRatings(
  ratings: readonly (Rating & Item)[],
  metrics: Readonly<Record<string, Metric>>,
): MetricCorrelation[] {
  const systems = groupBy(ratings, ({ system }) => system).map((own) => groupBy(own, sentenceKey));
  const outputs = groupBy(ratings, (rating) => JSON.stringify([sentenceKey(rating), rating.output]));
  return Object.entries(metrics).flatMap(([name, metric]) => {
    const ofOutputs = outputs.map(([item]) => sentenceScore(metric, item).score);
    const ofSystems = systems.map(
      (sentences) =>
        corpusScore(
          metric,
          sentences.map(([item]) => item),
        ).score,
    );
    return QUESTIONS.flatMap((question) => {
      const at = (level: MetricCorrelation['level'], x: number[], y: number[]): MetricCorrelation[] =>
        x.length < 3 ? [] : [{ metric: name, question, level, pearson: pearson(x, y), spearman: spearman(x, y) }];
      return [
        ...at(
          'sentence',
          ofOutputs,
          outputs.map((all) => mean(all.map((rating) => meritOf(rating, question)))),
        ),
        ...at(
          'system',
          ofSystems,
          systems.map((sentences) => mean(sentences.map((all) => successOf(all, RATE_OF[question])))),
        ),
      ];
    });
  });
}
