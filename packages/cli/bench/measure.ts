import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const KBA = fileURLToPath(new URL('../bin/kba.js', import.meta.url));
const REPORT = `import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`;

/** Runs `kba`, and gives its time and peak memory as text, with what it said. */
export function measure(args: readonly string[]): { figures: string; log: string } {
  const start = performance.now();
  const hook = `data:text/javascript,${encodeURIComponent(REPORT)}`;
  const { status, stderr } = spawnSync(process.execPath, ['--import', hook, KBA, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 29,
  });
  if (status !== 0 && status !== 1) throw new Error(stderr.slice(-2000));
  const [seconds, peak] = [(performance.now() - start) / 1000, Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024];
  return { figures: `${seconds.toFixed(seconds < 10 ? 3 : 1)} s, ${peak.toFixed(0)} MiB`, log: stderr };
}
