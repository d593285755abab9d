import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { decideDevice } from './device.js';

const working = async () => undefined;
const broken = async () => ({ cause: 'the driver is missing', fix: 'Install it' });

test('auto takes CUDA when it works, and otherwise says why not', async () => {
  expect(await decideDevice('auto', working)).toEqual({ name: 'cuda', reason: 'CUDA is available' });
  expect(await decideDevice('auto', broken)).toEqual({ name: 'cpu', reason: 'the driver is missing' });
});

test('cuda never falls back, and cpu is always the CPU', async () => {
  await expect(decideDevice('cuda', broken)).rejects.toThrow(
    'the driver is missing. Install it, or choose the device cpu.',
  );
  expect((await decideDevice('cpu', working)).name).toBe('cpu');
  await expect(decideDevice('gpu', working)).rejects.toThrow('auto, cuda or cpu');
});

function runWithTelemetryUnset(script) {
  const { ORT_DISABLE_TELEMETRY: _, ...env } = process.env;
  // The native library is never really loaded here: the hook prints the variable as it stands then, and exits.
  const hook =
    'process.dlopen = () => { require("fs").writeSync(1, String(process.env.ORT_DISABLE_TELEMETRY)); process.exit(0); };';
  const entry = JSON.stringify(new URL('../dist/onnx/index.js', import.meta.url).href);
  const open = `${hook} import(${entry}).then((m) => m.createSession(new Uint8Array(), { device: 'cpu' })).catch((e) => console.log(e.code));`;
  return execFileSync(process.execPath, ['-e', script(open)], { env, encoding: 'utf8' }).trim();
}

test('telemetry is off before the native library loads', () => {
  expect(runWithTelemetryUnset((open) => open)).toBe('1');
});

test('a worker, which cannot turn telemetry off, refuses to load it', () => {
  expect(
    runWithTelemetryUnset((open) => `new (require('worker_threads').Worker)(${JSON.stringify(open)}, { eval: true })`),
  ).toBe('KBA_TELEMETRY');
});
