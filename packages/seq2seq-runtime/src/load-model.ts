import { type HostOptions, host } from './engine/host.js';
import { findModelFile, type HubOptions } from './hub.js';
import { MODEL_FILES } from './manifest.js';
import { createModel, type Model } from './model.js';
import { readKbaSource } from './sources/kba-source.js';
import { type OptimumOptions, readOptimumSource } from './sources/optimum-source.js';

/** Options of {@link loadModel}. */
export interface ModelOptions extends HostOptions, HubOptions, OptimumOptions {}

/** Loads an encoder-decoder from a folder or a hub id: one that kba exported, or Optimum's export of T5, BART or Marian. */
export async function loadModel(source: string, options: ModelOptions = {}): Promise<Model> {
  const read = (await findModelFile(source, MODEL_FILES.manifest, options)) ? readKbaSource : readOptimumSource;
  const files = await read(source, options);
  options.signal?.throwIfAborted();
  return createModel(files, await host('engine', files.engine, options));
}
