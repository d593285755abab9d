import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { loadTokenizer } from '@kba/seq2seq-runtime';
import { bytesOf, MODEL_FILES, replaceFile } from '@kba/seq2seq-runtime/onnx';
import { TrainerError } from './errors.js';
import { transformer } from './models/transformer.js';
import type { Network, Weights } from './network.js';
import { readSafetensors, type TensorFile, writeSafetensors } from './safetensors.js';

const WEIGHTS_FILE = 'weights.safetensors';
const WEIGHTS_FORMAT = { format: 'kba-weights', version: '1' };

/** Reads one of our safetensors files, and refuses another format or a later version. */
export async function readVersioned(path: string, expected: { format: string; version: string }): Promise<TensorFile> {
  const file = await readSafetensors(path);
  const { format, version } = file.metadata;
  if (format === expected.format && Number(version) <= Number(expected.version)) return file;
  const problem =
    format === expected.format
      ? `has format version ${version}, and this release reads up to ${expected.version}. Upgrade kba`
      : `is not a ${expected.format} file. Check the path`;
  throw new TrainerError('KBA_BAD_CHECKPOINT', `${path} ${problem}.`);
}

/** A SHA-256 of the weights' values. */
export function digestWeights(weights: Weights): string {
  const hash = createHash('sha256');
  for (const { data } of weights.values()) hash.update(bytesOf(data));
  return hash.digest('hex');
}

/** Saves a network's weights and tokenizer in a folder, from which it can be trained further. */
export async function saveNetwork({ architecture, tokenizer, weights }: Network, folder: string): Promise<void> {
  const metadata = { ...WEIGHTS_FORMAT, architecture: JSON.stringify(architecture.config) };
  await replaceFile(join(folder, MODEL_FILES.tokenizer), JSON.stringify(tokenizer));
  await writeSafetensors(join(folder, WEIGHTS_FILE), { tensors: weights, metadata });
}

/** Loads a network from a folder that {@link saveNetwork} or `exportNetwork` wrote. */
export async function loadNetwork(folder: string): Promise<Network> {
  const { tensors, metadata } = await readVersioned(join(folder, WEIGHTS_FILE), WEIGHTS_FORMAT);
  const tokenizer = await loadTokenizer(folder);
  return { architecture: transformer(tokenizer, JSON.parse(metadata.architecture)), tokenizer, weights: tensors };
}
