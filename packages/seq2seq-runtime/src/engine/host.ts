import { Worker } from 'node:worker_threads';
import type { DeviceOptions } from '../device.js';
import { RuntimeError, type RuntimeErrorCode } from '../errors.js';
import { disableTelemetry } from '../onnx/load.js';
import { createSession } from '../onnx/session.js';
import { openEngine } from './engine.js';

/** Options of a model that may run off the main thread. */
export interface HostOptions extends DeviceOptions {
  /** Run the model in a worker thread. Otherwise each step blocks the event loop while it runs. Default false. */
  readonly worker?: boolean;
}

/** What can be opened in a worker. */
export const OPENERS = { engine: openEngine, session: createSession };

type Kind = keyof typeof OPENERS;
type Opened<K extends Kind> = Awaited<ReturnType<(typeof OPENERS)[K]>>;

/** A call to the worker. The first opens something, and the others call its methods. */
export interface Request {
  readonly id: number;
  readonly name: string;
  readonly values: readonly unknown[];
}

/** The worker's answer. */
export interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: { readonly name: string; readonly message: string; readonly code?: RuntimeErrorCode };
}

function revive({ name, message, code }: NonNullable<Reply['error']>): Error {
  if (name === 'RuntimeError' && code) return new RuntimeError(code, message);
  return name === 'RangeError' ? new RangeError(message) : new Error(message);
}

function startWorker(): { call(name: string, ...values: unknown[]): Promise<unknown>; stop(): Promise<unknown> } {
  disableTelemetry();
  // Flags of the caller's own entry point, such as --eval, do not apply to this one.
  const worker = new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let [calls, failure] = [0, undefined as Error | undefined];
  const fail = (error: Error): void => {
    failure ??= error;
    for (const { reject } of waiting.values()) reject(failure);
    waiting.clear();
  };
  worker
    .on('error', fail)
    .on('exit', () => fail(new RuntimeError('KBA_DISPOSED', "The model's thread has ended. Load the model again.")));
  worker.on('message', ({ id, result, error }: Reply) => {
    if (error) waiting.get(id)?.reject(revive(error));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
    // An idle model must not keep the process alive.
    if (waiting.size === 0) worker.unref();
  });
  return {
    call: (name, ...values) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        worker.postMessage({ id: ++calls, name, values } satisfies Request);
        waiting.set(calls, { resolve, reject });
        worker.ref();
      }),
    stop: () => worker.terminate(),
  };
}

/** Opens an engine or a session, here or in a worker. */
export async function host<K extends Kind>(
  kind: K,
  model: Parameters<(typeof OPENERS)[K]>[0],
  { worker, device, deviceId, threads }: HostOptions,
): Promise<Opened<K>> {
  const options = { device, deviceId, threads };
  if (!worker) return OPENERS[kind](model as never, options) as Promise<Opened<K>>;
  const { call, stop } = startWorker();
  const { data, methods } = (await call(kind, model, options).catch(async (error: unknown) => {
    await stop();
    throw error;
  })) as { data: object; methods: string[] };
  const remote = Object.fromEntries(methods.map((name) => [name, (...values: unknown[]) => call(name, ...values)]));
  return { ...data, ...remote, dispose: () => call('dispose').finally(stop) } as unknown as Opened<K>;
}
