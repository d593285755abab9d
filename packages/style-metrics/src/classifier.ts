import { shareMetric } from './changes.js';
import { checkWhole, corpusScore, itemsOf, type Metric } from './metric.js';
import { lehmer } from './random.js';
import type { Score } from './score.js';
import { tokenize13a } from './tokenize.js';

/** Options of {@link trainClassifier}. */
export interface ClassifierOptions {
  /** The longest run of words that is a feature. Default 2. */
  readonly wordNgrams?: number;
  /** Default 10. */
  readonly dimensions?: number;
  /** Default 5. */
  readonly epochs?: number;
  /** The rate at the start. It falls to zero. Default 0.1. */
  readonly learningRate?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** Tells styles apart. */
export interface Classifier {
  readonly styles: readonly string[];
  readonly signature: string;
  /** The likeliest style of a text. */
  predict(text: string): { style: string; probability: number };
}

/** What a classifier has learned. */
export interface ClassifierWeights {
  readonly wordNgrams: number;
  /** Each feature's row of the embeddings. */
  readonly rows: ReadonlyMap<string, number>;
  readonly embeddings: Float32Array;
  /** One row for each style. */
  readonly outputs: readonly Float64Array[];
}

/** A classifier that `formatClassifier` can save. */
export interface TrainedClassifier extends Classifier {
  readonly weights: ClassifierWeights;
}

function featuresOf(text: string, longest: number): string[] {
  const words = [...tokenize13a(text.toLowerCase()), '</s>'];
  const features: string[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + longest); end++)
      features.push(words.slice(start, end).join(' '));
  }
  return features;
}

function forward(
  features: readonly number[],
  { embeddings, outputs }: ClassifierWeights,
): { mean: Float64Array; probabilities: number[] } {
  const dimensions = outputs[0].length;
  const mean = new Float64Array(dimensions);
  for (const row of features)
    for (let i = 0; i < dimensions; i++) mean[i] += embeddings[row * dimensions + i] / features.length;
  const logits = outputs.map((weights) => weights.reduce((total, weight, i) => total + weight * mean[i], 0));
  return {
    mean,
    probabilities: logits.map((own) => 1 / logits.reduce((total, other) => total + Math.exp(other - own), 0)),
  };
}

/** The classifier that some weights make. */
export function classifierOf(
  styles: readonly string[],
  signature: string,
  weights: ClassifierWeights,
): TrainedClassifier {
  return {
    styles,
    signature,
    weights,
    predict(text) {
      const features = featuresOf(text, weights.wordNgrams).flatMap((feature) => weights.rows.get(feature) ?? []);
      const { probabilities } = forward(features, weights);
      const probability = Math.max(...probabilities);
      return { style: styles[probabilities.indexOf(probability)], probability };
    },
  };
}

/** Trains the classifier of fastText (Joulin et al. 2016): a softmax over the mean embedding of a text's n-grams. */
export function trainClassifier(
  corpus: Iterable<{ text: string; style: string }>,
  options: ClassifierOptions = {},
): TrainedClassifier {
  const { wordNgrams = 2, dimensions = 10, epochs = 5, learningRate = 0.1, seed = 0 } = options;
  for (const [name, value] of Object.entries({ wordNgrams, dimensions, epochs })) checkWhole(name, value, 1);
  const rows = new Map<string, number>();
  const rowOf = (feature: string): number => rows.get(feature) ?? rows.set(feature, rows.size).size - 1;
  const examples = Array.from(corpus, ({ text, style }) => ({
    style,
    features: featuresOf(text, wordNgrams).map(rowOf),
  }));
  const styles = [...new Set(examples.map(({ style }) => style))].sort();
  if (styles.length < 2)
    throw new RangeError(`A classifier needs texts of two styles or more, but got ${styles.length}.`);
  const random = lehmer(seed);
  const embeddings = new Float32Array(rows.size * dimensions).map(() => (2 * random() - 1) / dimensions);
  const outputs = styles.map(() => new Float64Array(dimensions));
  const learned = { wordNgrams, rows, embeddings, outputs };

  function learn({ style, features }: (typeof examples)[number], rate: number): void {
    const { mean, probabilities } = forward(features, learned);
    const change = new Float64Array(dimensions);
    for (const [label, weights] of outputs.entries()) {
      const step = rate * (Number(styles[label] === style) - probabilities[label]);
      for (let i = 0; i < dimensions; i++) {
        change[i] += (step * weights[i]) / features.length;
        weights[i] += step * mean[i];
      }
    }
    for (const row of features) for (let i = 0; i < dimensions; i++) embeddings[row * dimensions + i] += change[i];
  }

  for (let epoch = 0; epoch < epochs; epoch++) {
    // Each example is drawn from those that are left, so a corpus that is sorted by style does no harm.
    for (let done = 0; done < examples.length; done++) {
      const drawn = done + Math.floor(random() * (examples.length - done));
      [examples[done], examples[drawn]] = [examples[drawn], examples[done]];
      learn(examples[done], learningRate * (1 - (epoch + done / examples.length) / epochs));
    }
  }

  const signature = `ngrams:${wordNgrams}|dim:${dimensions}|epochs:${epochs}|lr:${learningRate}|seed:${seed}|case:lower|tok:13a`;
  return classifierOf(styles, signature, learned);
}

/** The share of outputs that a classifier takes for a style, as a {@link Metric}. */
export function styleAccuracyMetric(classifier: Classifier, style: string): Metric {
  if (!classifier.styles.includes(style)) {
    throw new RangeError(`The style is ${style}, but the classifier knows ${classifier.styles.join(' and ')}.`);
  }
  return shareMetric(
    `style-accuracy|${classifier.signature}`,
    ({ output }) => classifier.predict(output).style === style,
    'higher',
  );
}

/** The share of outputs, from 0 to 1, that a classifier takes for the style that was asked for. */
export const styleAccuracy = (outputs: readonly string[], classifier: Classifier, style: string): Score =>
  corpusScore(styleAccuracyMetric(classifier, style), itemsOf(outputs));
