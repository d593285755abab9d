import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const paths = new Set<string>();

function removeAll(): void {
  for (const path of paths) rmSync(path, { force: true });
}

function unlisten(): void {
  process.off('exit', removeAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

/** Ends the process as the signal would have, unless the program listens for it too and so decides for itself. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  unlisten();
  process.kill(process.pid, signal);
}

/** Removes a file if the process ends or is interrupted before the returned function is called. */
export function removeOnExit(path: string): () => void {
  if (paths.size === 0) {
    process.on('exit', removeAll);
    // First, so that it still counts a listener that was added with `once`.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  paths.add(path);
  return () => {
    if (paths.delete(path) && paths.size === 0) unlisten();
  };
}
