/** Options of work that takes a while. */
export interface WorkOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

const BUSY_MILLISECONDS = 30;

/** Lets the event loop turn. A timer would do, but browsers delay it by 4 ms, and by a second in a hidden tab. */
function rest(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

// Shared, so that many short pieces of work in a row rest as often as one long one.
let rested = 0;

/** Gives a function to call between pieces of work. It reports progress, lets the event loop run, and aborts. */
export function pace(total: number, { signal, onProgress }: WorkOptions): (done: number) => Promise<void> {
  signal?.throwIfAborted();
  return async (done) => {
    onProgress?.({ done, total });
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      await rest();
      rested = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** Calls `step` for each index below `count`, with a rest now and then. */
export async function forEachPaced(count: number, options: WorkOptions, step: (index: number) => void): Promise<void> {
  const advance = pace(count, options);
  for (let done = 0; done < count; ) {
    for (const end = Math.min(count, done + 256); done < end; done++) step(done);
    await advance(done);
  }
}
