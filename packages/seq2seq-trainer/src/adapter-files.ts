import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readModelJson, replaceFile, requireModelFile } from '@kba/seq2seq-runtime/onnx';
import { TrainerError } from './errors.js';
import type { LoraOptions } from './models/lora.js';
import type { T5Config } from './models/t5.js';
import { type Base, digestWeights, type Network } from './network.js';
import { loadPretrained, type PretrainedOptions, pickWeights } from './pretrained.js';
import { readSafetensors, writeSafetensors } from './safetensors.js';

/** The files of an adapter, as PEFT names them. */
export const ADAPTER_FILES = { config: 'adapter_config.json', weights: 'adapter_model.safetensors' } as const;

const PREFIX = 'base_model.model.';
const VERSION = 1;

/** What PEFT has no place for. It is kept in the weights' metadata, under `kba-adapter`. */
interface Extras extends Pick<T5Config, 'prompts' | 'maxLength'> {
  readonly version: number;
  readonly baseDigest: string;
}

interface PeftConfig extends Record<string, unknown> {
  base_model_name_or_path: string;
  revision?: string | null;
  r: number;
  lora_alpha: number;
  target_modules: string[];
}

/** Saves an adapter so that PEFT loads it too. */
export async function saveAdapter(network: Network & { base: Base }, folder: string): Promise<void> {
  const { prompts, maxLength, lora } = network.architecture.config as Required<T5Config>;
  const { source, weights } = network.base;
  const extras: Extras = { version: VERSION, prompts, maxLength, baseDigest: digestWeights(weights) };
  const config: PeftConfig = {
    peft_type: 'LORA',
    task_type: 'SEQ_2_SEQ_LM',
    base_model_name_or_path: existsSync(source) ? resolve(source) : source,
    r: lora.rank,
    lora_alpha: lora.alpha,
    lora_dropout: 0,
    target_modules: [...lora.targets],
    bias: 'none',
  };
  await writeSafetensors(join(folder, ADAPTER_FILES.weights), {
    tensors: new Map([...network.weights].map(([name, tensor]) => [PREFIX + name, tensor])),
    metadata: { format: 'pt', 'kba-adapter': JSON.stringify(extras) },
  });
  await replaceFile(join(folder, ADAPTER_FILES.config), `${JSON.stringify(config, null, 2)}\n`);
}

function refuse(message: string): never {
  throw new TrainerError('KBA_BAD_MODEL', message);
}

function loraOf(config: Partial<PeftConfig>, path: string): LoraOptions {
  const { r: rank = 8, lora_alpha: alpha = 8, target_modules: targets } = config;
  if (config.peft_type !== 'LORA' || !Array.isArray(targets) || !config.base_model_name_or_path) {
    refuse(`${path} does not describe a LoRA adapter with a base and a list of target_modules. Check the path.`);
  }
  // Rank-stabilised LoRA divides by the root of the rank.
  return { rank, alpha: config.use_rslora ? alpha * Math.sqrt(rank) : alpha, targets };
}

/** Loads an adapter and the model under it. */
export async function loadAdapter(source: string, options: PretrainedOptions & { base?: string }): Promise<Network> {
  const configPath = await requireModelFile(source, [ADAPTER_FILES.config], options);
  const config = await readModelJson<PeftConfig>(configPath);
  const lora = loraOf(config, configPath);
  if (Object.keys(config.alpha_pattern ?? {}).length > 0) {
    refuse(`${configPath} has an alpha_pattern. Merge this adapter with PEFT, and load the merged model.`);
  }
  if (options.lora) throw new RangeError(`${source} is an adapter already. Leave lora out to train it further.`);
  const path = await requireModelFile(source, [ADAPTER_FILES.weights], options);
  const { tensors, metadata } = await readSafetensors(path);
  const extras: Partial<Extras> = JSON.parse(metadata['kba-adapter'] ?? '{}');
  if (Number(extras.version) > VERSION) {
    refuse(`${path} has format version ${extras.version}, and this release reads up to ${VERSION}. Upgrade kba.`);
  }
  const { base = config.base_model_name_or_path as string, prompts = extras.prompts } = options;
  const maxLength = options.maxLength ?? extras.maxLength;
  const network = await loadPretrained(base, {
    ...options,
    revision: config.revision ?? undefined,
    lora,
    prompts,
    maxLength,
  });
  const frozen = (network.base as Base).weights;
  if (extras.baseDigest && extras.baseDigest !== digestWeights(frozen)) {
    refuse(`${base} has other weights than the model that ${source} was trained on. Give that model as the base.`);
  }
  const stored = new Map([...tensors].map(([name, tensor]) => [name.replace(PREFIX, ''), tensor]));
  const weights = pickWeights(network.architecture, stored, path, frozen);
  const other = [...stored.keys()].find((name) => !weights.has(name));
  if (other) refuse(`${path} holds ${other}, which is not plain LoRA. Merge it with PEFT, and load the merged model.`);
  return { ...network, weights };
}
