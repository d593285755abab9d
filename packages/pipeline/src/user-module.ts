import { stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { PipelineError } from './errors.js';

/** A JavaScript file's exports, and a way to blame that file. */
interface UserModule {
  readonly loaded: Readonly<Record<string, unknown>>;
  fail(problem: string, cause?: unknown): never;
}

/** Loads a file that a recipe names. */
export async function importUserModule(file: string, code: PipelineError['code']): Promise<UserModule> {
  const fail = (problem: string, cause?: unknown): never => {
    throw Object.assign(new PipelineError(code, `${file}: ${problem}`), { cause });
  };
  const { mtimeMs } = await stat(file).catch(() => fail('there is no such file. Check the path.'));
  // The query makes a changed file load anew in a process that has loaded it before.
  const url = `${pathToFileURL(file)}?${mtimeMs}`;
  const loaded = await import(url).catch((cause: Error) =>
    fail(`it does not load: ${cause.message.split('\n')[0]}`, cause),
  );
  return { loaded, fail };
}
