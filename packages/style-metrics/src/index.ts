export { formatArpa, parseArpa } from './arpa.js';
export { type BleuOptions, type BleuScore, bleu, bleuMetric, sentenceBleu } from './bleu.js';
export { copies, copiesMetric, factErrors, factErrorsMetric, lengthRatio, lengthRatioMetric } from './changes.js';
export { type ChrfOptions, chrf, chrfMetric, sentenceChrf } from './chrf.js';
export {
  type Classifier,
  type ClassifierOptions,
  styleAccuracy,
  styleAccuracyMetric,
  type TrainedClassifier,
  trainClassifier,
} from './classifier.js';
export { formatClassifier, parseClassifier } from './classifier-file.js';
export { type CompareOptions, compareSystems, type Measurement, type Outputs } from './compare-systems.js';
export { ModelFileError } from './errors.js';
export { checkFacts, createFactCheck, type FactCheck, type FactCheckOptions } from './facts/check-facts.js';
export type { Equivalents } from './facts/equivalents.js';
export type { Problem, Span } from './facts/problem.js';
export { trainLanguageModel } from './kneser-ney.js';
export {
  type BackoffModel,
  type LanguageModel,
  type OrderSummary,
  type PerplexityScore,
  perplexity,
  perplexityMetric,
} from './language-model.js';
export { type MeteorOptions, type MeteorScore, meteor, meteorMetric, sentenceMeteor } from './meteor.js';
export { type Item, type Metric, sentenceScore } from './metric.js';
export { nltkBleu, nltkBleuMetric, sentenceNltkBleu } from './nltk-bleu.js';
export { porterStem } from './porter.js';
export { correlateRatings, type MetricCorrelation } from './ratings/correlate.js';
export {
  QUESTIONS,
  type Question,
  type Rating,
  type RatingSummary,
  type SystemRates,
  summarizeRatings,
} from './ratings/summarize.js';
export { countSyllables, fleschKincaid, fleschKincaidMetric } from './readability.js';
export { type SariOptions, type SariScore, sari, sariMetric, sentenceSari } from './sari.js';
export type { References, Score } from './score.js';
export { krippendorffAlpha } from './statistics/agreement.js';
export { type Correlation, pearson, spearman } from './statistics/correlation.js';
export {
  bootstrapInterval,
  type Interval,
  type PairedTestOptions,
  pairedTest,
  type ResamplingOptions,
} from './statistics/resample.js';
export { sentenceTer, type TerOptions, ter, terMetric } from './ter.js';
export { type TokenizerName, tokenize13a } from './tokenize.js';
