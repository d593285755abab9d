import { createHash } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_FILES, MODEL_FORMAT, type ModelManifest, replaceFile, withDataFile } from '@kba/seq2seq-runtime/onnx';
import type { Precision } from './graph/graph.js';
import { inferenceGraphs } from './inference-graphs.js';
import { mergeLora } from './models/lora.js';
import { type T5Config, t5 } from './models/t5.js';
import { digestWeights, type Network } from './network.js';
import { type LoadOptions, loadNetwork, saveNetwork } from './network-files.js';

/** Options of {@link exportNetwork}. */
export interface ExportOptions {
  /** For a T5 model: `int8` is the fastest on a CPU, and `float16` is for CUDA. Default `float32`. */
  readonly precision?: Precision;
}

const PRECISIONS: readonly Precision[] = ['float32', 'float16', 'int8'];

function checkPrecision(precision: Precision = 'float32'): void {
  if (PRECISIONS.includes(precision)) return;
  throw new RangeError(`precision is "${precision}", but it must be one of ${PRECISIONS.join(', ')}.`);
}

function merged(network: Network, inPlace: boolean): Network {
  const { architecture, tokenizer, weights, base } = network;
  const { lora, ...config } = architecture.config as T5Config;
  if (!base || !lora) return network;
  return { architecture: t5(config), tokenizer, weights: mergeLora(base.weights, weights, lora, inPlace) };
}

async function writeModel(network: Network, folder: string, { precision = 'float32' }: ExportOptions): Promise<void> {
  const { architecture, tokenizer, weights, bert } = network;
  const { config, styles, prompts } = architecture;
  if (precision !== 'float32' && config.type !== 't5') {
    throw new RangeError(`precision is ${precision}, but only a T5 model has that. Export this one as float32.`);
  }
  const graphs = inferenceGraphs(architecture, { frozen: new Map([...weights, ...(bert?.weights ?? [])]), precision });
  const { models, data } = withDataFile(graphs, MODEL_FILES.data, config.type === 't5' || bert ? undefined : Infinity);
  const files: Record<string, Uint8Array[]> = {
    [MODEL_FILES.tokenizer]: [Buffer.from(JSON.stringify(tokenizer))],
    [MODEL_FILES.encoder]: [models[0]],
    [MODEL_FILES.decoder]: [models[1]],
    ...(data.length > 0 && { [MODEL_FILES.data]: data }),
  };
  const digestOf = (pieces: Uint8Array[]): string =>
    pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest('hex');
  const checksums = Object.fromEntries(Object.entries(files).map(([file, pieces]) => [file, digestOf(pieces)]));
  const id = digestWeights(weights).slice(0, 12) + (precision === 'float32' ? '' : `-${precision}`);
  const { maxLength } = config;
  const manifest: ModelManifest = { ...MODEL_FORMAT, id, styles, prompts, maxLength, architecture: config, checksums };
  await replaceModel(folder, {
    ...files,
    [MODEL_FILES.manifest]: [Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)],
  });
}

/** Writes every file before it replaces any, so that a failure leaves an earlier model as it was. */
async function replaceModel(folder: string, files: Readonly<Record<string, Uint8Array[]>>): Promise<void> {
  const staging = join(folder, '.export.partial');
  try {
    for (const [file, pieces] of Object.entries(files)) await replaceFile(join(staging, file), pieces);
    // The manifest goes first and comes back last, so that a folder with parts of two models never loads.
    for (const file of [MODEL_FILES.manifest, MODEL_FILES.data]) await rm(join(folder, file), { force: true });
    for (const file of Object.keys(files)) await rename(join(staging, file), join(folder, file));
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** Writes a model folder that `loadModel` of `@kba/seq2seq-runtime` runs, and `loadNetwork` trains further. */
export async function exportNetwork(network: Network, folder: string, options: ExportOptions = {}): Promise<void> {
  checkPrecision(options.precision);
  await writeModel(merged(network, false), folder, options);
  await saveNetwork(network, folder);
}

/**
 * Writes a folder for `loadModel` alone, from anything that `loadNetwork` reads. An adapter is merged into its base.
 * This takes half the memory of loading the network and exporting that.
 */
export async function exportModel(
  source: string,
  folder: string,
  options: ExportOptions & LoadOptions = {},
): Promise<void> {
  checkPrecision(options.precision);
  await writeModel(merged(await loadNetwork(source, options), true), folder, options);
}
