import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { loadTokenizer } from '@kba/seq2seq-runtime';
import { MODEL_FILES, replaceFile, requireModelFile } from '@kba/seq2seq-runtime/onnx';
import { ADAPTER_FILES, loadAdapter, saveAdapter } from './adapter-files.js';
import { TrainerError } from './errors.js';
import { loadBert } from './load-bert.js';
import { gtrxl } from './models/gtrxl.js';
import { transformer } from './models/transformer.js';
import type { Network } from './network.js';
import { loadPretrained, loadT5Tokenizer, type PretrainedOptions, t5Network } from './pretrained.js';
import { readVersioned, writeSafetensors } from './safetensors.js';

const WEIGHTS_FILE = 'weights.safetensors';
const WEIGHTS_FORMAT = { format: 'kba-weights', version: '2' };

/**
 * Saves a network in a folder, from which it can be trained further: its weights and tokenizer, or, if it is an adapter,
 * the adapter alone in PEFT's layout. Like an adapter's base, a BERT is only named.
 */
export async function saveNetwork(network: Network, folder: string): Promise<void> {
  const { architecture, tokenizer, weights, base, bert } = network;
  // What the folder held before must not be loaded in place of this.
  await rm(join(folder, base ? WEIGHTS_FILE : ADAPTER_FILES.config), { force: true });
  if (base) return saveAdapter({ ...network, base }, folder);
  const metadata = {
    ...WEIGHTS_FORMAT,
    // What version 1 can describe keeps that version, and so its bytes, which the keys of later stages follow from.
    ...(!bert && architecture.config.type !== 'gtrxl' && { version: '1' }),
    architecture: JSON.stringify(architecture.config),
    ...(bert && { bert: JSON.stringify({ source: bert.source, digest: bert.digest }) }),
  };
  await replaceFile(join(folder, MODEL_FILES.tokenizer), JSON.stringify(tokenizer));
  await writeSafetensors(join(folder, WEIGHTS_FILE), { tensors: weights, metadata });
}

/** Options of {@link loadNetwork}. */
export interface LoadOptions extends PretrainedOptions {
  /** The folder or hub id of an adapter's base or a network's BERT, in place of the one that it names. */
  readonly base?: string;
}

/**
 * Loads a network from a folder or hub id: one that {@link saveNetwork} or `exportNetwork` wrote, a LoRA adapter of
 * PEFT's, or a T5 model of Hugging Face's.
 */
export async function loadNetwork(source: string, options: LoadOptions = {}): Promise<Network> {
  const path = await requireModelFile(source, [ADAPTER_FILES.config, WEIGHTS_FILE, 'config.json'], options);
  if (path.endsWith(ADAPTER_FILES.config)) return loadAdapter(source, options);
  if (!path.endsWith(WEIGHTS_FILE)) return loadPretrained(source, options);
  const { tensors: weights, metadata } = await readVersioned(path, WEIGHTS_FORMAT);
  const config = JSON.parse(metadata.architecture);
  if (config.type === 't5') return t5Network(config, await loadT5Tokenizer(source, options), weights, source, options);
  if (options.lora) throw new RangeError(`${source} is not a T5 model, so it takes no adapter. Leave lora out.`);
  const tokenizer = await loadTokenizer(source, options);
  const architecture = (config.type === 'gtrxl' ? gtrxl : transformer)(tokenizer, config);
  if (!metadata.bert) return { architecture, tokenizer, weights };
  const named = JSON.parse(metadata.bert);
  const bert = await loadBert(options.base ?? named.source, { ...options, revision: undefined });
  if (bert.digest === named.digest) return { architecture, tokenizer, weights, bert };
  const problem = `${bert.source} has other weights than the BERT that ${source} was trained on.`;
  throw new TrainerError('KBA_BAD_MODEL', `${problem} Give that model as the base.`);
}
