import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type HubOptions, RuntimeError } from '@kba/seq2seq-runtime';
import { TrainerError } from './errors.js';
import { Graph } from './graph/graph.js';
import { type HubConfig, readHubConfig, readHubWeights, weightsFor } from './hub-checkpoint.js';
import { sourceInputs } from './loss-graph.js';
import { ACTIVATIONS, type BertConfig, bertEmbeddings } from './models/bert.js';
import { type Base, digestWeights } from './network.js';

/** A BERT whose weights stay as they are. */
export interface Bert extends Base {
  readonly config: BertConfig;
  /** A SHA-256 of the weights. */
  readonly digest: string;
}

function configOf({ values, number, fail }: HubConfig): BertConfig {
  // Files from before 2020, such as some of BioBERT's, name no type.
  const { model_type = 'bert', hidden_act = 'gelu', position_embedding_type = 'absolute' } = values;
  if (model_type !== 'bert') fail(`describes a model of the type "${model_type}"`);
  if (!Object.hasOwn(ACTIVATIONS, hidden_act as string)) fail(`has the activation "${hidden_act}"`);
  if (position_embedding_type !== 'absolute') fail(`has "${position_embedding_type}" positions`);
  return {
    vocabulary: number('vocab_size'),
    hidden: number('hidden_size'),
    heads: number('num_attention_heads'),
    feedForward: number('intermediate_size'),
    layers: number('num_hidden_layers'),
    positions: number('max_position_embeddings', 512),
    tokenTypes: number('type_vocab_size', 2),
    epsilon: number('layer_norm_eps', 1e-12),
    activation: hidden_act as BertConfig['activation'],
  };
}

/** A model with no head has no prefix, and older files keep TensorFlow's names. */
const currentName = (name: string): string =>
  name
    .replace(/^(bert\.)?/, 'bert.')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias');

const isUsed = (name: string): boolean => /^bert\.(embeddings|encoder)\..*\.(weight|bias)$/.test(currentName(name));

/** Loads a BERT, such as BioBERT, in Hugging Face's layout from a folder or a hub id. */
export async function loadBert(source: string, options: HubOptions = {}): Promise<Bert> {
  const config = configOf(await readHubConfig(source, 'Choose a BERT model.', options));
  const { path, tensors } = await readHubWeights(source, options, isUsed).catch((error: unknown) => {
    if (!(error instanceof RuntimeError && error.code === 'KBA_BAD_MODEL')) throw error;
    const advice = "If it has only pytorch_model.bin, save it again with Transformers' save_pretrained.";
    throw new TrainerError('KBA_BAD_MODEL', `${error.message} ${advice}`);
  });
  const graph = new Graph();
  bertEmbeddings(...sourceInputs(graph), config);
  const weights = weightsFor(graph, new Map([...tensors].map(([name, tensor]) => [currentName(name), tensor])), path);
  return { source: existsSync(source) ? resolve(source) : source, config, weights, digest: digestWeights(weights) };
}
