import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { unpack } from '../fixtures/unpack.js';

const { folder } = unpack('t5', afterAll);
writeFileSync(join(folder, 'onnx/model.onnx'), '');
mkdirSync(join(folder, 'hook'));
// The native library never really loads here. In every thread, this prints the variable as it stands then, and stops.
const hook = join(folder, 'hook/dlopen.cjs');
writeFileSync(
  hook,
  `process.dlopen = () => {
    require('node:fs').writeSync(1, 'loading with ' + process.env.ORT_DISABLE_TELEMETRY);
    process.kill(process.pid, 'SIGKILL');
  };`,
);

const built = (path) => `(await import(${JSON.stringify(new URL(`../dist/${path}.js`, import.meta.url).href)}))`;
const source = JSON.stringify(folder);
const PATHS = {
  'a session': `${built('onnx/index')}.createSession(new Uint8Array(), { device: 'cpu' })`,
  'a model': `${built('index')}.loadModel(${source})`,
  'a model in a worker': `${built('index')}.loadModel(${source}, { worker: true })`,
  'an embedder': `${built('index')}.loadEmbedder(${source})`,
  'an embedder in a worker': `${built('index')}.loadEmbedder(${source}, { worker: true })`,
  'a search': `${built('index')}.createSearch()`,
  'the trial of CUDA': `${built('cuda/machine')}.thisMachine().tryCuda(0)`,
};

function printedBy(script, setting) {
  const env = { ...process.env, ORT_DISABLE_TELEMETRY: setting, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` };
  return spawnSync(process.execPath, ['-e', script], { env, encoding: 'utf8' }).stdout.trim();
}
const calling = (path) => `(async () => ${path})().catch((error) => console.log(error.code))`;

test.each(Object.keys(PATHS))('telemetry is off before %s loads the native library', (name) => {
  expect(printedBy(calling(PATHS[name]), undefined)).toBe('loading with 1');
});

test('it is off even where the variable said otherwise', () => {
  expect(printedBy(calling(PATHS['a session']), '0')).toBe('loading with 1');
});

test.each(['a session', 'a model in a worker'])(
  "a caller's worker, which cannot turn it off, is refused %s",
  (name) => {
    const script = `new worker_threads.Worker(${JSON.stringify(calling(PATHS[name]))}, { eval: true })`;
    expect(printedBy(script, undefined)).toBe('KBA_TELEMETRY');
  },
);
