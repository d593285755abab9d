export { checkFacts, type Problem, type Span } from './check-facts.js';
export { type Classifier, type ClassifierOptions, styleAccuracy, trainClassifier } from './classifier.js';
export {
  type LanguageModel,
  type OrderSummary,
  type PerplexityScore,
  perplexity,
  trainLanguageModel,
} from './kneser-ney.js';
export { nltkBleu } from './nltk-bleu.js';
export { type SariScore, sari } from './sari.js';
export type { References, Score } from './score.js';
export { tokenize13a } from './tokenize.js';
