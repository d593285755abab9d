import type { HubOptions, Tokenizer } from '@kba/seq2seq-runtime';
import { createSubwordTokenizer, MODEL_FILES, readModelJson, requireModelFile } from '@kba/seq2seq-runtime/onnx';
import { type HubConfig, readHubConfig, readHubWeights, weightsFor } from './hub-checkpoint.js';
import { lossGraph } from './loss-graph.js';
import type { Architecture } from './models/architecture.js';
import { type LoraOptions, resolveLora } from './models/lora.js';
import { denseLayersOf, type T5Config, t5 } from './models/t5.js';
import { createNetwork, type Network, type Weights } from './network.js';

/** How to start from a pretrained T5. */
export interface PretrainedOptions extends HubOptions {
  /** Train a new adapter, and leave the model's own weights as they are. Without it, every weight is trained. */
  readonly lora?: LoraOptions;
  /** The words that ask for each style. Default: the model's own, or else two for `lay` and `expert`. */
  readonly prompts?: Readonly<Record<string, string>>;
  /** The most tokens in a sentence. Default: the model's own, or else 512. */
  readonly maxLength?: number;
  /** Decides a new adapter's first weights. Default 0. */
  readonly seed?: number;
}

const PROMPTS = { lay: 'Rewrite in plain words:', expert: 'Rewrite in medical terms:' };

function configOf({ values, number, fail }: HubConfig): T5Config {
  const { model_type, feed_forward_proj = 'relu', tie_word_embeddings: tied = true } = values;
  if (model_type !== 't5') fail(`describes a model of the type "${model_type}"`);
  if (!['relu', 'gated-gelu'].includes(feed_forward_proj as string)) fail(`has the activation "${feed_forward_proj}"`);
  return {
    type: 't5',
    vocabulary: number('vocab_size'),
    hidden: number('d_model'),
    heads: number('num_heads'),
    headWidth: number('d_kv'),
    feedForward: number('d_ff'),
    encoderLayers: number('num_layers'),
    decoderLayers: number('num_decoder_layers', number('num_layers')),
    buckets: number('relative_attention_num_buckets', 32),
    maxDistance: number('relative_attention_max_distance', 128),
    epsilon: number('layer_norm_epsilon', 1e-6),
    gated: feed_forward_proj === 'gated-gelu',
    tied: Boolean(tied),
    maxLength: 512,
    prompts: PROMPTS,
  };
}

/** The stored tensors that an architecture uses beyond its `frozen` ones, each checked for its shape. */
export function pickWeights(architecture: Architecture, stored: Weights, path: string, frozen?: Weights): Weights {
  // Files keep only one copy of a tied tensor, under any of its names.
  const tied = stored.get('encoder.embed_tokens.weight');
  const named = tied ? new Map([['shared.weight', tied], ...stored]) : stored;
  return weightsFor(lossGraph(architecture, { frozen }).graph, named, path);
}

/** T5's tokenizer, made lossless. */
export async function loadT5Tokenizer(source: string, options: HubOptions): Promise<Tokenizer> {
  const json = await readModelJson(await requireModelFile(source, [MODEL_FILES.tokenizer], options));
  return createSubwordTokenizer(json, { lossless: true });
}

/** A T5 network over some weights, with a new adapter if the options ask for one. */
export function t5Network(
  stored: T5Config,
  tokenizer: Tokenizer,
  weights: Weights,
  source: string,
  { lora, seed, prompts = stored.prompts, maxLength = stored.maxLength }: PretrainedOptions,
): Network {
  const config = { ...stored, prompts, maxLength };
  if (!lora) return { architecture: t5(config), tokenizer, weights };
  const architecture = t5({ ...config, lora: resolveLora(lora, denseLayersOf(config)) });
  return createNetwork(architecture, tokenizer, { seed, base: { source, weights } });
}

/** Loads a T5 or FLAN-T5 in Hugging Face's layout from a folder or a hub id. */
export async function loadPretrained(source: string, options: PretrainedOptions): Promise<Network> {
  const config = configOf(await readHubConfig(source, 'Choose a T5 or FLAN-T5 model.', options));
  const tokenizer = await loadT5Tokenizer(source, options);
  const { path, tensors } = await readHubWeights(source, options);
  return t5Network(config, tokenizer, pickWeights(t5(config), tensors, path), source, options);
}
