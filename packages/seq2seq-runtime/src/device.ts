import { type CudaProblem, findCudaProblem } from './cuda/diagnose.js';
import { RuntimeError } from './errors.js';

/** Where a model runs. `auto` takes CUDA when it works, and `cuda` never falls back. */
export type Device = 'auto' | 'cuda' | 'cpu';

/** The device in use, and why. */
export interface DeviceChoice {
  readonly name: 'cuda' | 'cpu';
  readonly reason: string;
}

/** Options of everything that runs a model. */
export interface DeviceOptions {
  /** Default `auto`. */
  readonly device?: Device;
  /** Which GPU, counted from 0 among those that `CUDA_VISIBLE_DEVICES` leaves. Default 0. */
  readonly deviceId?: number;
  /** CPU threads for one operator. Default: every core. */
  readonly threads?: number;
}

/** Turns a request for a device into a choice. `probe` gives the reason that CUDA fails, if it does. */
export async function decideDevice(
  device: Device,
  probe: () => Promise<CudaProblem | undefined>,
): Promise<DeviceChoice> {
  if (device === 'cpu') return { name: 'cpu', reason: 'as requested' };
  if (device !== 'auto' && device !== 'cuda') {
    throw new RangeError(`device is "${device}", but it must be auto, cuda or cpu.`);
  }
  const problem = await probe();
  if (!problem) return { name: 'cuda', reason: device === 'cuda' ? 'as requested' : 'CUDA is available' };
  const { cause, fix } = problem;
  if (device === 'auto') return { name: 'cpu', reason: cause };
  throw new RuntimeError('KBA_NO_CUDA', `Cannot run on CUDA: ${cause}. ${fix}, or choose the device cpu.`);
}

const cudaProblems = new Map<number, Promise<CudaProblem | undefined>>();

/** Says which device a request gets on this machine, and why. Throws if `cuda` is asked for and does not work. */
export async function chooseDevice(
  device: Device = 'auto',
  { deviceId = 0 }: Pick<DeviceOptions, 'deviceId'> = {},
): Promise<DeviceChoice> {
  if (!Number.isInteger(deviceId) || deviceId < 0) {
    throw new RangeError(`deviceId is ${deviceId}, but it must be a whole number from 0.`);
  }
  return decideDevice(device, () => {
    if (!cudaProblems.has(deviceId)) cudaProblems.set(deviceId, findCudaProblem(deviceId));
    return cudaProblems.get(deviceId) as Promise<CudaProblem | undefined>;
  });
}
