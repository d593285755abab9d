import { createHash } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { RuntimeError } from './errors.js';
import { replaceFile } from './replace-file.js';

/** How far the download of one file has come, in bytes. `total` is undefined if the hub does not say. */
export interface DownloadProgress {
  readonly file: string;
  readonly done: number;
  readonly total?: number;
}

/** A file of a hub repository. */
export interface HubFile {
  readonly id: string;
  readonly revision: string;
  readonly file: string;
}

const MOST_REDIRECTS = 10;
const ABANDONED_MS = 600_000;

/** Follows redirects itself, because the hub gives a large file's SHA-256 only on the way to it. */
async function request(start: URL, signal?: AbortSignal): Promise<{ response: Response; checksum?: string }> {
  let [url, checksum] = [start, undefined as string | undefined];
  for (let redirects = 0; ; redirects++) {
    const token = url.origin === start.origin && process.env.HF_TOKEN;
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    checksum ??= response.headers.get('x-linked-etag')?.match(/\b[\da-f]{64}\b/)?.[0];
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location || redirects === MOST_REDIRECTS) return { response, checksum };
    await response.body?.cancel();
    url = new URL(location, url);
  }
}

/** Removes what killed downloads of a file left behind. */
async function removeAbandoned(path: string): Promise<void> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    if (!name.startsWith(`${basename(path)}.`) || !name.endsWith('.partial')) continue;
    const partial = join(dirname(path), name);
    const { mtimeMs } = await stat(partial).catch(() => ({ mtimeMs: 0 }));
    if (Date.now() - mtimeMs > ABANDONED_MS) await rm(partial, { force: true });
  }
}

/** Downloads a file to `path`, whole and checked or not at all. False if the repository has no such file. */
export async function download(
  { id, revision, file }: HubFile,
  path: string,
  { signal, onDownload }: { signal?: AbortSignal; onDownload?: (progress: DownloadProgress) => void },
): Promise<boolean> {
  const endpoint = (process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/+$/, '');
  const failure = (reason: string, cause?: unknown): RuntimeError =>
    new RuntimeError(
      'KBA_DOWNLOAD',
      `Cannot download ${file} of ${id}: ${reason}, or give a folder that holds the model.`,
      { cause },
    );
  const unreachable = (cause: unknown): never => {
    signal?.throwIfAborted();
    // Those two are the disk's failure, and one of the checks below.
    if ((cause as NodeJS.ErrnoException).syscall || cause instanceof RuntimeError) throw cause;
    throw failure(`the connection to ${endpoint} failed. Check the network`, cause);
  };
  if (/^(?:1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw failure('HF_HUB_OFFLINE is set. Unset it');
  if (!URL.canParse(endpoint)) throw failure(`HF_ENDPOINT is "${endpoint}". Set it to a URL`);
  const url = new URL(`${endpoint}/${id}/resolve/${encodeURIComponent(revision)}/${file}`);
  const { response, checksum } = await request(url, signal).catch(unreachable);
  const { ok, status, headers, body } = response;
  if (!ok || !body || headers.get('content-type')?.startsWith('text/html')) {
    await body?.cancel();
    if (status === 404) return false;
    throw failure(
      ok
        ? 'the answer was a web page. Sign in to this network'
        : `the hub answered ${status}. Check the name, set HF_TOKEN for a private model`,
    );
  }
  const total = headers.has('content-encoding') ? undefined : Number(headers.get('content-length')) || undefined;
  async function* checked(): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    let done = 0;
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      hash.update(chunk);
      done += chunk.length;
      onDownload?.({ file, done, total });
      yield chunk;
    }
    if (done === 0 || (checksum && hash.digest('hex') !== checksum)) throw failure('it arrived damaged. Try again');
  }
  await removeAbandoned(path);
  await replaceFile(path, checked()).catch(unreachable);
  return true;
}
