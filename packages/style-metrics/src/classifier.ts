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

function featuresOf(text: string, longest: number): string[] {
  const words = [...tokenize13a(text.toLowerCase()), '</s>'];
  const features: string[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + longest); end++)
      features.push(words.slice(start, end).join(' '));
  }
  return features;
}

/** Park and Miller's generator. */
function lehmer(seed: number): () => number {
  let state = ((Math.abs(seed) + 1) * 69_621) % 2_147_483_647 || 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Trains the classifier of fastText (Joulin et al. 2016): a softmax over the mean embedding of a text's n-grams. */
export function trainClassifier(
  corpus: Iterable<{ text: string; style: string }>,
  options: ClassifierOptions = {},
): Classifier {
  const { wordNgrams = 2, dimensions = 10, epochs = 5, learningRate = 0.1, seed = 0 } = options;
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

  function forward(features: readonly number[]): { mean: Float64Array; probabilities: number[] } {
    const mean = new Float64Array(dimensions);
    for (const row of features)
      for (let i = 0; i < dimensions; i++) mean[i] += embeddings[row * dimensions + i] / features.length;
    const logits = outputs.map((weights) => weights.reduce((total, weight, i) => total + weight * mean[i], 0));
    return {
      mean,
      probabilities: logits.map((own) => 1 / logits.reduce((total, other) => total + Math.exp(other - own), 0)),
    };
  }

  function learn({ style, features }: (typeof examples)[number], rate: number): void {
    const { mean, probabilities } = forward(features);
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

  return {
    styles,
    signature: `ngrams:${wordNgrams}|dim:${dimensions}|epochs:${epochs}|lr:${learningRate}|seed:${seed}|case:lower|tok:13a`,
    predict(text) {
      const { probabilities } = forward(featuresOf(text, wordNgrams).flatMap((feature) => rows.get(feature) ?? []));
      const probability = Math.max(...probabilities);
      return { style: styles[probabilities.indexOf(probability)], probability };
    },
  };
}

/** The share of outputs, from 0 to 1, that a classifier takes for the style that was asked for. */
export function styleAccuracy(outputs: readonly string[], classifier: Classifier, style: string): Score {
  if (!classifier.styles.includes(style)) {
    throw new RangeError(`The style is ${style}, but the classifier knows ${classifier.styles.join(' and ')}.`);
  }
  const hits = outputs.filter((output) => classifier.predict(output).style === style).length;
  return { score: hits / (outputs.length || 1), signature: `style-accuracy|${classifier.signature}` };
}
