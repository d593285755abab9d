import type { HubOptions } from '@kba/seq2seq-runtime';
import { readModelJson, requireModelFile } from '@kba/seq2seq-runtime/onnx';
import { TrainerError } from './errors.js';
import type { Graph } from './graph/graph.js';
import type { Weights } from './network.js';
import { readSafetensors } from './safetensors.js';

/** The `config.json` of a model in Hugging Face's layout. */
export interface HubConfig {
  readonly values: Readonly<Record<string, unknown>>;
  /** A positive number, which must be there unless it has a default. */
  number(key: string, otherwise?: number): number;
  fail(problem: string): never;
}

/** Reads a model's `config.json`. Its errors end with `advice`. */
export async function readHubConfig(source: string, advice: string, options: HubOptions): Promise<HubConfig> {
  const path = await requireModelFile(source, ['config.json'], options);
  const values = await readModelJson<Record<string, unknown>>(path);
  const fail = (problem: string): never => {
    throw new TrainerError('KBA_BAD_MODEL', `${path} ${problem}. ${advice}`);
  };
  const number = (key: string, otherwise?: number): number => {
    const value = values[key] ?? otherwise;
    return typeof value === 'number' && value > 0 ? value : fail(`has no number for ${key}`);
  };
  return { values, number, fail };
}

/** Reads a model's safetensors, from one file or from shards. */
export async function readHubWeights(
  source: string,
  options: HubOptions,
  isWanted?: (name: string) => boolean,
): Promise<{ path: string; tensors: Weights }> {
  const path = await requireModelFile(source, ['model.safetensors', 'model.safetensors.index.json'], options);
  if (!path.endsWith('.json')) return { path, ...(await readSafetensors(path, isWanted)) };
  const { weight_map = {} } = await readModelJson<{ weight_map: Record<string, string> }>(path);
  const tensors = new Map();
  for (const file of new Set(Object.values(weight_map))) {
    const shard = await readSafetensors(await requireModelFile(source, [file], options), isWanted);
    for (const [name, tensor] of shard.tensors) tensors.set(name, tensor);
  }
  return { path, tensors };
}

/** The stored tensor for each parameter of a graph, checked for its shape. */
export function weightsFor({ parameters }: Graph, stored: Weights, path: string): Weights {
  const picked = [...parameters.values()].map(({ name, shape }) => {
    const tensor = stored.get(name);
    if (tensor && String(tensor.dims) === String(shape)) return [name, tensor] as const;
    const found = tensor ? `holds ${name} as [${tensor.dims}], where the model needs [${shape}]` : `has no ${name}`;
    throw new TrainerError('KBA_BAD_MODEL', `${path} ${found}. Check that it belongs to this model.`);
  });
  return new Map(picked);
}
