import type { WorkOptions } from './neighbours.js';

const BUSY_MILLISECONDS = 50;

/** Gives a function to call between pieces of work. It reports progress, lets the event loop run, and aborts. */
export function pace(total: number, { signal, onProgress }: WorkOptions): (done: number) => Promise<void> {
  signal?.throwIfAborted();
  let rested = performance.now();
  return async (done) => {
    onProgress?.({ done, total });
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    signal?.throwIfAborted();
  };
}
