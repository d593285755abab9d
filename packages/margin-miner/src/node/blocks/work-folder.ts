// Every file here is named by a digest: of its content if it came from a corpus, and of its job if one made it. So a
// file that exists is finished and up to date, and resuming needs no record of its own. See docs/formats.md.
import { createHash, randomUUID } from 'node:crypto';
import { closeSync, constants, lstatSync, mkdirSync, opendirSync, openSync, readSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The version of the files and the jobs. */
export const VERSION = 1;
/** The folder that mining in blocks makes within the one that it is given. */
export const WORK_FOLDER: string = `kba-mining-${VERSION}`;
const NAME = /^[0-9a-f]{32}\.[a-z]+$/;

/** A work folder, or a job over it, that cannot be used. Trying again would not help. */
export class WorkFolderError extends Error {
  override readonly name = 'WorkFolderError';
  readonly code = 'KBA_BAD_WORK_FOLDER';
}

/** What a file holds: a little JSON, and some arrays. */
export interface Content {
  readonly facts?: object;
  readonly arrays?: readonly ArrayBufferView[];
}

/** A file whose header has been read. */
export interface StoredFile<Facts> {
  readonly facts: Facts;
  /** The bytes of each array. */
  readonly sizes: readonly number[];
  /** Fills `into` from one of the arrays, starting `skip` bytes into it. */
  read<View extends ArrayBufferView>(array: number, into: View, skip?: number): View;
}

/** The files of mining in blocks. No name leads out of it, and no link is followed. */
export interface WorkFolder {
  has(name: string): boolean;
  open<Facts>(name: string): StoredFile<Facts>;
  /** Writes a file whole or not at all. */
  write(name: string, content: Content): Promise<void>;
  /** Writes a file under the digest of its content, unless it is there, and gives its name. */
  keep(kind: string, content: Content): Promise<string>;
}

const bytesOf = (view: ArrayBufferView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** The name for a file of one kind that these parts decide. */
export function nameFor(kind: string, parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return `${hash.digest('hex').slice(0, 32)}.${kind}`;
}

function partsOf({ facts = {}, arrays = [] }: Content): Uint8Array[] {
  const header = Buffer.from(JSON.stringify({ facts, sizes: arrays.map(({ byteLength }) => byteLength) }));
  return [Uint32Array.of(header.length), header, ...arrays].map(bytesOf);
}

function openStored<Facts>(path: string): StoredFile<Facts> {
  const damaged = (): Error => new WorkFolderError(`${path} is damaged. Delete it, and run the same command again.`);
  function readAt<View extends ArrayBufferView>(into: View, position: number): View {
    const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW);
    try {
      for (let at = 0, bytes = bytesOf(into); at < bytes.length; ) {
        const count = readSync(file, bytes, at, Math.min(bytes.length - at, 2 ** 30), position + at);
        if (count === 0) throw damaged();
        at += count;
      }
      return into;
    } finally {
      closeSync(file);
    }
  }
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new WorkFolderError(
      `${path} is missing. Give the submitter and every worker the same shared folder, and submit again.`,
    );
  const start = stats.isFile() ? 4 + readAt(new Uint32Array(1), 0)[0] : Number.POSITIVE_INFINITY;
  if (start > stats.size) throw damaged();
  try {
    const { facts, sizes }: { facts: Facts; sizes: number[] } = JSON.parse(
      readAt(Buffer.alloc(start - 4), 4).toString(),
    );
    const startOf = (array: number): number => sizes.slice(0, array).reduce((at, size) => at + size, start);
    if (startOf(sizes.length) !== stats.size) throw damaged();
    return { facts, sizes, read: (array, into, skip = 0) => readAt(into, startOf(array) + skip) };
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError ? damaged() : error;
  }
}

/** Opens our own folder within `parent`, and makes it if it is not there. */
export function openWorkFolder(parent: string): WorkFolder {
  const folder = join(parent, WORK_FOLDER);
  mkdirSync(folder, { recursive: true });
  if (!lstatSync(folder).isDirectory())
    throw new WorkFolderError(`${folder} is a link. Remove it, and name the folder that it leads to.`);
  const pathOf = (name: string): string => {
    if (typeof name === 'string' && NAME.test(name)) return join(folder, name);
    throw new WorkFolderError(`${JSON.stringify(name)} is not the name of a file in ${folder}.`);
  };
  const has = (name: string): boolean => lstatSync(pathOf(name), { throwIfNoEntry: false }) !== undefined;
  async function writeParts(name: string, parts: readonly Uint8Array[]): Promise<void> {
    const partial = `${pathOf(name)}.${randomUUID()}.partial`;
    try {
      await writeFile(partial, parts, { flag: 'wx', flush: true });
      await rename(partial, pathOf(name));
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ENOSPC') throw cause;
      throw new WorkFolderError(`The disk of ${folder} is full. Free some space, and run the same command again.`, {
        cause,
      });
    } finally {
      await rm(partial, { force: true });
    }
  }
  return {
    has,
    open(name) {
      // NFS remembers that a file was missing until its folder is opened again.
      if (!has(name)) opendirSync(folder).closeSync();
      return openStored(pathOf(name));
    },
    write: (name, content) => writeParts(name, partsOf(content)),
    async keep(kind, content) {
      const parts = partsOf(content);
      const name = nameFor(kind, parts);
      if (!has(name)) await writeParts(name, parts);
      return name;
    },
  };
}
