import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { RuntimeError } from './errors.js';
import { replaceFile } from './replace-file.js';

/** Options of everything that may download a model. */
export interface HubOptions {
  /** Where downloads are kept. Default: `$KBA_CACHE`, or `kba` in `$XDG_CACHE_HOME` or `~/.cache`. */
  readonly cacheDir?: string;
  readonly signal?: AbortSignal;
}

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

async function download(id: string, file: string, path: string, signal?: AbortSignal): Promise<boolean> {
  const endpoint = process.env.HF_ENDPOINT ?? 'https://huggingface.co';
  const failure = (reason: string, cause?: unknown): RuntimeError =>
    new RuntimeError(
      'KBA_DOWNLOAD',
      `Cannot download ${file} of ${id}: ${reason}, or give a folder that holds the model.`,
      {
        cause,
      },
    );
  const unreachable = (cause: unknown): never => {
    signal?.throwIfAborted();
    if ((cause as NodeJS.ErrnoException).syscall) throw cause; // The disk failed, not the network.
    throw failure(`the connection to ${endpoint} failed. Check the network`, cause);
  };
  const headers = process.env.HF_TOKEN ? { authorization: `Bearer ${process.env.HF_TOKEN}` } : undefined;
  const response = await fetch(`${endpoint}/${id}/resolve/main/${file}`, { headers, signal }).catch(unreachable);
  if (response.ok && response.body) {
    await replaceFile(path, response.body as unknown as AsyncIterable<Uint8Array>).catch(unreachable);
    return true;
  }
  await response.body?.cancel();
  if (response.status === 404) return false;
  throw failure(`the hub answered ${response.status}. Check the name, set HF_TOKEN for a private model`);
}

/** The local path of a file in a model folder or hub repository, downloaded once. Undefined if there is none. */
export async function findModelFile(
  source: string,
  file: string,
  options: HubOptions = {},
): Promise<string | undefined> {
  if (existsSync(source)) return existsSync(join(source, file)) ? join(source, file) : undefined;
  if (!HUB_ID.test(source)) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${source} is neither a folder nor a hub id like owner/name. Check the path.`,
    );
  }
  const cacheDir =
    options.cacheDir ?? process.env.KBA_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'kba');
  const path = join(cacheDir, 'hub', source, file);
  if (existsSync(path)) return path;
  // Optional files that the repository lacks are remembered, so that a model that loaded once loads offline.
  const absent = `${path}.absent`;
  const found = await download(source, file, path, options.signal).catch((error: unknown) => {
    if (existsSync(absent) && error instanceof RuntimeError) return false;
    throw error;
  });
  if (!found) await replaceFile(absent, '');
  return found ? path : undefined;
}

/** Like {@link findModelFile}, for the first of several files that exists. It is an error if none does. */
export async function requireModelFile(
  source: string,
  files: readonly string[],
  options?: HubOptions,
): Promise<string> {
  for (const file of files) {
    const path = await findModelFile(source, file, options);
    if (path) return path;
  }
  throw new RuntimeError('KBA_BAD_MODEL', `${source} has no ${files.join(' or ')}. Check that it is the right model.`);
}

/** Parses one of a model's JSON files. An optional file that is absent reads as an empty object. */
export async function readModelJson<T>(path: string | undefined): Promise<Partial<T>> {
  if (path === undefined) return {};
  const text = await readFile(path, 'utf8');
  try {
    return JSON.parse(text) ?? {};
  } catch (cause) {
    throw new RuntimeError('KBA_BAD_MODEL', `${path} is not valid JSON. Export or download the model again.`, {
      cause,
    });
  }
}
