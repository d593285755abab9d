import { Graph } from '../graph/graph.js';
import { type MatchConfig, matchCnn } from '../models/match-cnn.js';
import { firstWeights, type Network, type Weights } from '../network.js';
import { readVersioned, writeSafetensors } from '../safetensors.js';
import { checkCounts } from '../settings.js';

const FORMAT = { format: 'kba-discriminator', version: '1' };

/** A CNN that judges a rewrite, given its source, as a person's or a machine's. It reads one generator's tokens. */
export interface Discriminator {
  readonly config: MatchConfig;
  readonly weights: Weights;
}

/** The size of a discriminator. */
export interface DiscriminatorOptions {
  /** The width of its token embeddings. Default 32. */
  readonly embedding?: number;
  /** The channels of its first layer. The others have twice as many. Default 16. Time grows with its square. */
  readonly channels?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** How many ids a network reads and writes. T5's table has more rows than its tokenizer has tokens. */
function vocabularyOf({ architecture: { config, styles }, tokenizer }: Network): number {
  return 'vocabulary' in config ? (config.vocabulary as number) : tokenizer.size + Object.keys(styles).length;
}

/** Refuses a discriminator that was made for other tokens than a generator's. */
export function checkReads({ config }: Discriminator, generator: Network): void {
  if (config.vocabulary === vocabularyOf(generator)) return;
  const sizes = `${config.vocabulary} tokens, but the generator has ${vocabularyOf(generator)}`;
  throw new RangeError(`The discriminator reads ${sizes}. Create it for this generator.`);
}

/** A discriminator with random weights, for a generator. */
export function createDiscriminator(
  generator: Network,
  { embedding = 32, channels = 16, seed = 0 }: DiscriminatorOptions = {},
): Discriminator {
  checkCounts({ embedding, channels });
  const [graph, config] = [new Graph(), { vocabulary: vocabularyOf(generator), embedding, channels }];
  matchCnn(graph, config);
  return { config, weights: firstWeights(graph, seed) };
}

/** Saves a discriminator as one safetensors file. */
export function saveDiscriminator({ config, weights }: Discriminator, path: string): Promise<void> {
  return writeSafetensors(path, { tensors: weights, metadata: { ...FORMAT, architecture: JSON.stringify(config) } });
}

/** Loads what {@link saveDiscriminator} wrote. */
export async function loadDiscriminator(path: string): Promise<Discriminator> {
  const { tensors, metadata } = await readVersioned(path, FORMAT);
  return { config: JSON.parse(metadata.architecture), weights: tensors };
}
