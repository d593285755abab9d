import { expect, test } from 'vitest';
import { chooseDevice, decideDevice } from './device.js';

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

test('a device id is a whole number, and one that no machine has is never used', async () => {
  await expect(chooseDevice('auto', { deviceId: -1 })).rejects.toThrow('deviceId is -1');
  expect((await chooseDevice('auto', { deviceId: 999 })).name).toBe('cpu');
  await expect(chooseDevice('cuda', { deviceId: 999 })).rejects.toMatchObject({ code: 'KBA_NO_CUDA' });
});
