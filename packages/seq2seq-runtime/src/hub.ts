import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type DownloadProgress, download } from './download.js';
import { RuntimeError } from './errors.js';
import { replaceFile } from './replace-file.js';

/** Options of everything that may download a model. */
export interface HubOptions {
  /** Where downloads are kept. Default: `$KBA_CACHE`, or `kba` in `$XDG_CACHE_HOME` or `~/.cache`. */
  readonly cacheDir?: string;
  /** A branch, tag or commit of the repository. Default `main`, as it was when it was first downloaded. */
  readonly revision?: string;
  readonly signal?: AbortSignal;
  readonly onDownload?: (progress: DownloadProgress) => void;
}

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

/** The folder for downloads, and for what is built from them. */
export const cacheFolder = ({ cacheDir }: HubOptions = {}): string =>
  cacheDir || process.env.KBA_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'kba');

async function locate(
  source: string,
  file: string,
  options: HubOptions,
  askAgain: boolean,
): Promise<string | undefined> {
  if (existsSync(source)) return existsSync(join(source, file)) ? join(source, file) : undefined;
  if (!HUB_ID.test(source)) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${source} is neither a folder nor a hub id like owner/name. Check the path.`,
    );
  }
  if (file.split(/[\\/]/).includes('..')) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${source} names the file ${file}, which is outside it. Choose another model.`,
    );
  }
  const { revision = 'main' } = options;
  const folder = revision === 'main' ? source : `${source}@${encodeURIComponent(revision)}`;
  const path = join(cacheFolder(options), 'hub', folder, file);
  if (existsSync(path)) return path;
  // Files that the repository lacks are remembered, so that a model that loaded once loads with no request.
  const absent = `${path}.absent`;
  if (existsSync(absent) && !askAgain) return undefined;
  if (await download({ id: source, revision, file }, path, options)) return path;
  await replaceFile(absent, '');
  return undefined;
}

/** The local path of a file in a model folder or hub repository, downloaded once. Undefined if there is none. */
export function findModelFile(source: string, file: string, options: HubOptions = {}): Promise<string | undefined> {
  return locate(source, file, options, false);
}

/** Like {@link findModelFile}, for the first of several files that exists. It is an error if none does. */
export async function requireModelFile(
  source: string,
  files: readonly string[],
  options: HubOptions = {},
): Promise<string> {
  for (const askAgain of [false, true]) {
    for (const file of files) {
      const path = await locate(source, file, options, askAgain);
      if (path) return path;
    }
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

/** Parses a JSON file that a model may lack, which then reads as an empty object. */
export async function readOptionalJson<T>(source: string, file: string, options: HubOptions): Promise<Partial<T>> {
  return readModelJson<T>(await findModelFile(source, file, options));
}

/** The SHA-256 of a file. */
export async function digestFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}
