export { type Classifier, type ClassifierOptions, styleAccuracy, trainClassifier } from './classifier.js';
export { checkFacts, createFactCheck, type FactCheck, type FactCheckOptions } from './facts/check-facts.js';
export type { Equivalents } from './facts/equivalents.js';
export type { Problem, Span } from './facts/problem.js';
export {
  type LanguageModel,
  type OrderSummary,
  type PerplexityScore,
  perplexity,
  trainLanguageModel,
} from './kneser-ney.js';
export { nltkBleu } from './nltk-bleu.js';
export { countSyllables, fleschKincaid } from './readability.js';
export { type SariScore, sari } from './sari.js';
export type { References, Score } from './score.js';
export { tokenize13a } from './tokenize.js';
