import { type ClassifierWeights, classifierOf, type TrainedClassifier } from './classifier.js';
import { ModelFileError } from './errors.js';

const FORMAT = { format: 'kba-classifier', version: 1 };
const CHUNK = 3 * 8192;

function toBase64({ buffer, byteOffset, byteLength }: Float32Array): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return text;
}

function fromBase64(text: string): Float32Array {
  const binary = atob(text);
  return new Float32Array(new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i)).buffer);
}

/** A classifier as the text of a JSON file. */
export function formatClassifier({ styles, signature, weights }: TrainedClassifier): string {
  const { wordNgrams, rows, embeddings, outputs } = weights;
  const stored = {
    wordNgrams,
    features: [...rows.keys()],
    embeddings: toBase64(embeddings),
    outputs: outputs.map((row) => [...row]),
  };
  return `${JSON.stringify({ ...FORMAT, styles, signature, ...stored })}\n`;
}

/** Reads what {@link formatClassifier} wrote. `file` is its name in errors. */
export function parseClassifier(text: string, { file = 'The classifier' }: { file?: string } = {}): TrainedClassifier {
  try {
    const { format, version, styles, signature, wordNgrams, features, embeddings, outputs } = JSON.parse(text);
    if (format === FORMAT.format && version > FORMAT.version) {
      throw new ModelFileError(
        `${file} has format version ${version}, and this release reads up to ${FORMAT.version}. Upgrade kba.`,
      );
    }
    const weights: ClassifierWeights = {
      wordNgrams,
      rows: new Map(features.map((feature: string, row: number) => [feature, row])),
      embeddings: fromBase64(embeddings),
      outputs: outputs.map((row: number[]) => Float64Array.from(row)),
    };
    const fits = weights.outputs.every(({ length }) => weights.embeddings.length === features.length * length);
    if (format === FORMAT.format && fits && styles.length === outputs.length)
      return classifierOf(styles, signature, weights);
  } catch (error) {
    if (error instanceof ModelFileError) throw error;
  }
  throw new ModelFileError(`${file} is cut short, or is not a classifier that kba saved. Train and save it again.`);
}
