import { RuntimeError } from './errors.js';

/** Lets the calls of a model overlap with each other and with its disposal. */
export interface Lifetime {
  /** Runs a call. Its `check` throws once the signal has fired or disposal has begun. */
  run<Result>(signal: AbortSignal | undefined, work: (check: () => void) => Promise<Result>): Promise<Result>;
  /** Stops the calls that are under way, and then releases, once. */
  dispose(): Promise<void>;
}

/** A lifetime that ends in `release`. */
export function createLifetime(release: () => Promise<void>): Lifetime {
  const running = new Set<Promise<unknown>>();
  let disposal: Promise<void> | undefined;
  return {
    async run(signal, work) {
      const check = (): void => {
        signal?.throwIfAborted();
        if (disposal) throw new RuntimeError('KBA_DISPOSED', 'The model has been disposed of. Load it again.');
      };
      check();
      const call = work(check);
      running.add(call);
      return call.finally(() => running.delete(call));
    },
    dispose() {
      disposal ??= Promise.allSettled(running).then(release);
      return disposal;
    },
  };
}
