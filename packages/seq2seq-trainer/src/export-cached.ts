import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder } from '@kba/seq2seq-runtime';
import { digestFile, MODEL_FILES, MODEL_FORMAT, requireModelFile } from '@kba/seq2seq-runtime/onnx';
import { ADAPTER_FILES } from './adapter-files.js';
import { type ExportOptions, exportModel } from './export.js';
import type { LoadOptions } from './network-files.js';

const BUILDING = 'building-';
const ABANDONED_MS = 86_400_000;

/** Removes what killed builds left behind. */
async function removeAbandoned(models: string): Promise<void> {
  for (const name of (await readdir(models)).filter((entry) => entry.startsWith(BUILDING))) {
    const { mtimeMs } = await stat(join(models, name)).catch(() => ({ mtimeMs: 0 }));
    if (Date.now() - mtimeMs > ABANDONED_MS) await rm(join(models, name), { recursive: true, force: true });
  }
}

/**
 * The folder of an adapter's export in the cache. The first call builds it, for which it needs the base. Later ones
 * need neither that nor the network. `onBuild` is called before a build.
 */
export async function exportCached(
  adapter: string,
  options: ExportOptions & Omit<LoadOptions, 'lora' | 'prompts' | 'maxLength'> & { onBuild?: () => void } = {},
): Promise<string> {
  const { precision = 'float32' } = options;
  const digests: string[] = [];
  for (const file of Object.values(ADAPTER_FILES)) {
    digests.push((await digestFile(await requireModelFile(adapter, [file], options))).slice(0, 8));
  }
  const models = join(cacheFolder(options), 'models');
  const folder = join(models, `${digests.join('')}-${precision}-v${MODEL_FORMAT.version}`);
  const isBuilt = (): boolean => existsSync(join(folder, MODEL_FILES.manifest));
  if (isBuilt()) return folder;
  options.onBuild?.();
  await mkdir(models, { recursive: true });
  await removeAbandoned(models);
  const building = await mkdtemp(join(models, BUILDING));
  try {
    await exportModel(adapter, building, options);
    if (!isBuilt()) await rm(folder, { recursive: true, force: true });
    // Another process may have built it meanwhile.
    await rename(building, folder).catch((error: unknown) => (isBuilt() ? undefined : Promise.reject(error)));
  } finally {
    await rm(building, { recursive: true, force: true });
  }
  return folder;
}
