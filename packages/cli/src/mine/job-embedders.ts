// A job names its embedder as `--embedder` does. A model in a folder also carries a stamp of its files after a `#`, so
// that vectors from an earlier state of it are not used.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { type Embedder, WorkFolderError } from '@kba/margin-miner/node';
import type { OpenEmbedder } from '@kba/pipeline';
import { type EmbedderFlags, openFlaggedEmbedder } from '../embedder-flags.js';
import type { ProgressDisplay } from '../progress.js';

const HUB_ID = /^\w[\w.-]*(\/\w[\w.-]*)?(@[\w.-]+)?$/;

function partsOf(name: string): [prefix: string, model: string] {
  const prefix = /^lexical(\+|$)/.exec(name)?.[0] ?? '';
  return [prefix, name.slice(prefix.length)];
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(folder, name));

/** Refuses a model's folder unless it, and whatever its links lead to, is under `root`. */
function checkInside(root: string, model: string): void {
  const isUnder = (folder: string, path: string): boolean => {
    const way = relative(folder, path);
    return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
  };
  const isInside = (path: string): boolean => existsSync(path) && isUnder(realpathSync(root), realpathSync(path));
  const path = resolve(root, model);
  if (isUnder(resolve(root), path) && isInside(path) && filesIn(path).every(isInside)) return;
  throw new WorkFolderError(`The model ${model} is not within the shared folder. Copy it there, or give a hub id.`);
}

/** The name under which jobs ask for an embedder. For workers, a model's folder is named from the `shared` one. */
export function embedderForJobs(name: string, shared?: string): string {
  const [prefix, model] = partsOf(name);
  if (!model || !statSync(model, { throwIfNoEntry: false })?.isDirectory()) return name;
  const path = shared === undefined ? resolve(model) : `./${relative(shared, model).replaceAll(sep, '/')}`;
  if (shared !== undefined) checkInside(shared, path);
  const stamps = filesIn(model)
    .map((file) => statSync(file))
    .map(({ size, mtimeMs }) => [size, mtimeMs]);
  return `${prefix}${path}#${createHash('sha256').update(String(stamps)).digest('hex').slice(0, 12)}`;
}

/** Opens the embedders that jobs name, one at a time. With `root`, no model is read from a folder outside it. */
export function jobEmbedders(
  flags: Omit<EmbedderFlags, 'embedder'>,
  display: ProgressDisplay,
  root?: string,
): { open(name: string): Promise<Embedder>; dispose(): Promise<void> } {
  let opened: OpenEmbedder | undefined;
  async function dispose(): Promise<void> {
    await opened?.dispose();
    opened = undefined;
  }
  return {
    dispose,
    async open(name) {
      const [prefix, model] = partsOf(name.replace(/#[0-9a-f]{12}$/, ''));
      const isFolder = root !== undefined && model !== '' && (!HUB_ID.test(model) || existsSync(model));
      if (isFolder) checkInside(root, model);
      await dispose();
      opened = await openFlaggedEmbedder(
        { ...flags, embedder: prefix + (isFolder ? resolve(root, model) : model) },
        display,
      );
      return opened.embed;
    },
  };
}
