import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { RuntimeError } from './errors.js';
import { loadOnnxRuntime } from './onnx/load.js';
import { serializeGraph } from './onnx/serialize.js';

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
  /** CPU threads for one operator. Default: every core. */
  readonly threads?: number;
}

/** Why CUDA cannot be used, and what to do about it. */
interface CudaProblem {
  readonly cause: string;
  readonly fix: string;
}

async function findCudaProblem(): Promise<CudaProblem | undefined> {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    return { cause: 'onnxruntime-node supports CUDA only on Linux x64', fix: 'Use a Linux x64 machine' };
  }
  // Looking for the file first keeps ONNX Runtime from printing an error on every machine that has no GPU.
  const root = dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json'));
  if (!existsSync(join(root, 'bin/napi-v6/linux/x64/libonnxruntime_providers_cuda.so'))) {
    return {
      cause: "ONNX Runtime's CUDA provider is not installed",
      fix: `Install it with "ONNXRUNTIME_NODE_INSTALL=cuda12 node ${join(root, 'script/install.js')}"`,
    };
  }
  const { InferenceSession } = await loadOnnxRuntime();
  const model = serializeGraph({
    inputs: [{ name: 'x', type: 'float32', shape: [1] }],
    outputs: [{ name: 'y', type: 'float32', shape: [1] }],
    nodes: [{ op: 'Relu', inputs: ['x'], outputs: ['y'] }],
    initializers: new Map(),
  });
  try {
    await (await InferenceSession.create(model, { executionProviders: ['cuda'] })).release();
    return undefined;
  } catch (error) {
    return {
      cause: `CUDA did not start (${(error as Error).message.trim().split('\n')[0]})`,
      fix: 'Install the NVIDIA driver, CUDA and cuDNN, with their libraries on LD_LIBRARY_PATH',
    };
  }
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

let cudaProblem: Promise<CudaProblem | undefined> | undefined;

/** Says which device a request gets on this machine, and why. Throws if `cuda` is asked for and does not work. */
export function chooseDevice(device: Device = 'auto'): Promise<DeviceChoice> {
  return decideDevice(device, () => {
    cudaProblem ??= findCudaProblem();
    return cudaProblem;
  });
}
