import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeText } from '@kba/corpus/node';
import { PipelineError } from './errors.js';

/** The files of a run folder. */
export const FILES = {
  state: 'run.json',
  lock: 'run.lock',
  sentences: 'corpus/sentences.jsonl',
  expertLines: 'corpus/expert.txt',
  layLines: 'corpus/lay.txt',
  graph: 'graph.json',
  noise: 'noise/train.jsonl',
  heldOutNoise: 'noise/valid.jsonl',
  pairs: 'pairs.jsonl',
  mix: 'mix/train.jsonl',
  heldOutMix: 'mix/valid.jsonl',
  proposed: 'proposed-terms.tsv',
  tokenizer: 'tokenizer/tokenizer.json',
  pretrained: 'pretrained/weights.safetensors',
  finetuned: 'finetuned/weights.safetensors',
  discriminator: 'discriminator/weights.safetensors',
  adversarial: 'adversarial/weights.safetensors',
  model: 'model/kba-model.json',
  rewrites: 'rewrites.jsonl',
  scores: 'scores.json',
  checkpoints: 'checkpoints',
  report: 'report.html',
} as const;

const FORMAT = { format: 'kba-run', version: 1 };

/** What a finished stage leaves in `run.json`. */
export interface StageRecord<Summary = unknown> {
  /** A digest of everything that the stage read. */
  readonly key: string;
  /** The time of the attempt that finished it. */
  readonly seconds: number;
  readonly summary: Summary;
  readonly warnings: readonly string[];
}

/** A run folder that this process holds. */
export interface RunFolder {
  readonly stages: Record<string, StageRecord>;
  /** Writes `stages` to `run.json`. */
  save(): Promise<void>;
  release(): Promise<void>;
}

function fail(message: string): never {
  throw new PipelineError('KBA_BAD_RUN_FOLDER', message);
}

/** The records of the stages that have finished in a folder. */
export async function readStages(folder: string): Promise<Record<string, StageRecord>> {
  const path = join(folder, FILES.state);
  if (!existsSync(path)) {
    const taken = Object.values(FILES).find((file) => file !== FILES.lock && existsSync(join(folder, file)));
    return taken
      ? fail(`${folder} is not a run folder, and a run would replace its ${taken}. Choose another folder.`)
      : {};
  }
  const state = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (state?.format !== FORMAT.format || !state.stages)
    fail(`${path} is not the record of a run. Choose another folder.`);
  if (state.version > FORMAT.version) {
    fail(`${path} has format version ${state.version}, and this release reads up to ${FORMAT.version}. Upgrade kba.`);
  }
  return state.stages;
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a killed run was in the middle of writing. */
async function removePartialFiles(folder: string): Promise<void> {
  for (const inner of new Set([FILES.checkpoints, ...Object.values(FILES).map(dirname)])) {
    for (const name of await readdir(join(folder, inner)).catch(() => [])) {
      if (/\.\w+\.\w+-[\w-]+\.partial$/.test(name)) await rm(join(folder, inner, name));
    }
  }
}

/** Opens a run folder, or starts one. It refuses a folder that another run is using, or that has files of others. */
export async function openRunFolder(folder: string): Promise<RunFolder> {
  const stages = await readStages(folder);
  const lock = join(folder, FILES.lock);
  const holder = Number(await readFile(lock, 'utf8').catch(() => 0));
  if (isRunning(holder))
    fail(`Process ${holder} is using ${folder}. Wait for it, or delete ${lock} if that is not a run.`);
  await writeText(lock, String(process.pid));
  await removePartialFiles(folder);
  const save = (): Promise<void> =>
    writeText(join(folder, FILES.state), `${JSON.stringify({ ...FORMAT, stages }, null, 2)}\n`);
  await save();
  return { stages, save, release: () => rm(lock, { force: true }) };
}
