import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { bytesOf } from '@kba/seq2seq-runtime/onnx';
import { TrainerError } from './errors.js';
import type { TokenExample } from './examples.js';
import { digestWeights, type Network, type Weights } from './network.js';
import { readVersioned, writeSafetensors } from './safetensors.js';

const FORMAT = { format: 'kba-checkpoint', version: '1' };

/** A digest of a run's settings, data and starting weights. A checkpoint is only for the run with its digest. */
export function digestRun(
  network: Network,
  settings: object,
  basePrecision: string,
  examples: readonly TokenExample[],
): string {
  const hash = createHash('sha256').update(JSON.stringify([settings, digestWeights(network.weights)]));
  if (network.base) hash.update(digestWeights(network.base.weights)).update(basePrecision);
  if (network.bert) hash.update(network.bert.digest);
  for (const { task, source, target } of examples) hash.update(task).update(bytesOf(source)).update(bytesOf(target));
  return hash.digest('hex');
}

/** Saves a run's state atomically. Each of its fields holds weights or plain data. */
export async function saveCheckpoint(path: string, run: string, state: object): Promise<void> {
  const fields = Object.entries(state);
  const tensors = fields.flatMap(([part, value]) =>
    value instanceof Map ? [...(value as Weights)].map(([name, tensor]) => [`${part}/${name}`, tensor] as const) : [],
  );
  const progress = JSON.stringify(Object.fromEntries(fields.filter(([, value]) => !(value instanceof Map))));
  await writeSafetensors(path, { tensors: new Map(tensors), metadata: { ...FORMAT, run, progress } });
}

/** The saved state of this run, or its `first` state if none has been saved. */
export async function loadCheckpoint<State extends object>(
  path: string | undefined,
  run: string,
  first: State,
): Promise<State> {
  if (!path || !existsSync(path)) return first;
  const { tensors, metadata } = await readVersioned(path, FORMAT);
  if (metadata.run !== run) {
    const message = `${path} belongs to a run with other data, settings or starting weights. Choose another path, or delete it.`;
    throw new TrainerError('KBA_BAD_CHECKPOINT', message);
  }
  const parts = Object.entries(first).flatMap(([part, value]) => {
    const own = [...tensors].filter(([name]) => name.startsWith(`${part}/`));
    return value instanceof Map
      ? [[part, new Map(own.map(([name, tensor]) => [name.slice(part.length + 1), tensor]))]]
      : [];
  });
  return { ...JSON.parse(metadata.progress), ...Object.fromEntries(parts) };
}
