import type { DeviceChoice } from '@kba/seq2seq-runtime';
import { byLength } from '../batches.js';
import { TrainerError } from '../errors.js';
import { type Example, exampleEncoder, type TokenExample } from '../examples.js';
import type { Network } from '../network.js';
import type { ResumeOptions } from '../run-steps.js';
import { checkCounts } from '../settings.js';
import type { EmbeddingOptions } from '../source-embedder.js';

/** An example in tokens, with the texts that a reward reads. */
export interface Pair extends TokenExample, Pick<Example, 'input' | 'style'> {
  /** Every target that people gave for this input and style. */
  readonly references: readonly string[];
}

/** The options that both kinds of training on a generator's own output have. */
export interface SamplingOptions extends ResumeOptions, EmbeddingOptions {
  /** Held-out examples, which decide when to stop and what to keep. */
  readonly validation: Iterable<Example>;
  /** The most of them to use, taken at even steps. Each evaluation decodes them. Default 256. */
  readonly validationSize?: number;
  /** How the fixed weights under an adapter are multiplied. Default `float32`. */
  readonly basePrecision?: 'float32' | 'int8';
}

/** What both kinds of training report. */
export interface SamplingResult<Evaluation> {
  /** The first is from before any step. */
  readonly history: readonly Evaluation[];
  /** The steps taken, and the step whose weights were kept. */
  readonly steps: number;
  readonly bestStep: number;
  readonly device: DeviceChoice;
}

function pairsOf(examples: Iterable<Example>, network: Network, use: string): Pair[] {
  const [encode, targets] = [exampleEncoder(network), new Map<string, string[]>()];
  const pairs = [...examples].flatMap((example) => {
    const { style, input, target } = example;
    const [encoded, references] = [encode(example), targets.get(`${style} ${input}`) ?? []];
    targets.set(`${style} ${input}`, references);
    if (!references.includes(target)) references.push(target);
    return encoded ? { ...encoded, task: 'transfer', style, input, references } : [];
  });
  if (pairs.length > 0) return pairs;
  const limit = `within ${network.architecture.config.maxLength} tokens`;
  throw new TrainerError('KBA_NO_EXAMPLES', `There is no example ${use} ${limit}. Adversarial training needs some.`);
}

/** The pairs to train on and to validate on. Those over the model's length are left out. */
export function preparePairs(
  network: Network,
  examples: Iterable<Example>,
  { validation, validationSize = 256 }: SamplingOptions,
): { training: Pair[]; heldOut: Pair[] } {
  checkCounts({ validationSize });
  const training = pairsOf(examples, network, 'to train on');
  const all = pairsOf(validation ?? [], network, 'held out');
  const count = Math.min(all.length, validationSize);
  const heldOut = Array.from({ length: count }, (_, i) => all[Math.floor((i * all.length) / count)]);
  return { training, heldOut: heldOut.sort(byLength) };
}
