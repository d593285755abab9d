import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

/** The repository's root, where the README's commands are run. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The built command. */
export const KBA = join(ROOT, JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).bin.kba);

/** Settings that shrink any recipe to a run of a few seconds. */
export const TINY = ['model.layers=1', 'model.hidden=16', 'pretrain.steps=4', 'finetune.steps=4'];

/** Runs `kba` to its end. */
export function kba(args: readonly string[], input?: string | Uint8Array): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [KBA, ...args], { cwd: ROOT, input, encoding: 'utf8' });
}

/** Gives paths in a folder that is removed after the file's tests. */
export function scratch(): (...names: string[]) => string {
  const folder = mkdtempSync(join(tmpdir(), 'kba-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (...names) => join(folder, ...names);
}

/** The summary that a stage left in a run folder. */
export function summaryOf(out: string, stage: string): unknown {
  return JSON.parse(readFileSync(join(out, 'run.json'), 'utf8')).stages[stage].summary;
}
