import type { Model } from '@kba/seq2seq-runtime';
import type { TextGenerator } from './model-editor.js';

/** What is happening before a model can run: a download, counted in bytes, or the one build of `medical`. */
export type LoadProgress =
  | { readonly phase: 'download'; readonly file: string; readonly done: number; readonly total?: number }
  | { readonly phase: 'build' };

/** Where and how a model runs. */
export interface ModelOptions {
  /** Where a model runs. Default `auto`. */
  readonly device?: 'auto' | 'cuda' | 'cpu';
  /** Which GPU. Default 0. */
  readonly deviceId?: number;
  /** CPU threads for a model. Default: every core. */
  readonly threads?: number;
  /** Run the model in a worker thread, which keeps a server's event loop free. Default false. */
  readonly worker?: boolean;
  /** Where downloads and builds are kept. Default: `$KBA_CACHE`, or `kba` in the user's cache. */
  readonly cacheDir?: string;
  /** Stops a download. */
  readonly signal?: AbortSignal;
  readonly onLoadProgress?: (progress: LoadProgress) => void;
}

/** A model that cannot be used here. The message says what to do. */
export class RewriterError extends Error {
  override readonly name = 'RewriterError';
  readonly code = 'KBA_NO_RUNTIME';
}

// The name comes in a variable so that a bundler leaves the native runtime out of a browser build.
const importPeer = <Module>(name: string): Promise<Module> =>
  import(/* @vite-ignore */ name).catch((cause: unknown) => {
    throw new RewriterError(`A model needs Node and the package ${name}. Install it, or use the glossary.`, { cause });
  });

/** The folder of the `medical` adapter, which can be exported or trained further. It needs Node. */
export function medicalAdapter(): string {
  const [{ fileURLToPath }, folder] = [process.getBuiltinModule('node:url'), '../medical'];
  return fileURLToPath(new URL(folder, import.meta.url));
}

/** Loads `medical`, which is built on its first use, or the model in a folder or hub repository. */
export async function openModel(source: string, options: ModelOptions): Promise<Model> {
  const { device, deviceId, threads, worker, cacheDir, signal, onLoadProgress } = options;
  const runtime = await importPeer<typeof import('@kba/seq2seq-runtime')>('@kba/seq2seq-runtime');
  const hub: import('@kba/seq2seq-runtime').HubOptions = {
    cacheDir,
    signal,
    onDownload: (progress) => onLoadProgress?.({ phase: 'download', ...progress }),
  };
  const load = (folder: string): Promise<Model> =>
    runtime.loadModel(folder, { device, deviceId, threads, worker, ...hub });
  if (source !== 'medical') return load(source);
  const { exportCached } = await importPeer<typeof import('@kba/seq2seq-trainer')>('@kba/seq2seq-trainer');
  const precision = (await runtime.chooseDevice(device, { deviceId })).name === 'cpu' ? 'int8' : 'float32';
  return load(
    await exportCached(medicalAdapter(), { ...hub, precision, onBuild: () => onLoadProgress?.({ phase: 'build' }) }),
  );
}

/** A model's likeliest output for each sentence. One of Optimum's exports has no styles, and writes what it was made to. */
export const generatorOf = (model: Model): TextGenerator => ({
  id: model.id,
  fits: model.fits,
  generate: (texts, { style, ...options }) =>
    model.generate(texts, { ...options, style: model.styles.length > 0 ? style : undefined }),
});
