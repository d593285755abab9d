import { constants, existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { readStages, type StageRecord } from './run-folder.js';

/** Copies a stage's files from the first of some run folders that has finished it under a key, and gives its record. */
export async function copyStage(
  { name, key, writes }: { name: string; key: string; writes: readonly string[] },
  folders: readonly string[],
  out: string,
): Promise<StageRecord | undefined> {
  for (const folder of folders.filter((other) => resolve(other) !== resolve(out))) {
    const record = (await readStages(folder))[name];
    if (record?.key !== key || !writes.every((file) => existsSync(join(folder, file)))) continue;
    // A folder within a run belongs to one stage, which may not list every file of it.
    for (const entry of new Set(writes.map((file) => file.split('/')[0]))) {
      await rm(join(out, entry), { recursive: true, force: true });
      await cp(join(folder, entry), join(out, entry), { recursive: true, mode: constants.COPYFILE_FICLONE });
    }
    return record;
  }
  return undefined;
}
