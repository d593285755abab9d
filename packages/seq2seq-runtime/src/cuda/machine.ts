import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { loadOnnxRuntime } from '../onnx/load.js';
import { type GraphSpec, serializeGraph } from '../onnx/serialize.js';

/** What a diagnosis needs to know of a machine. */
export interface Machine {
  /** Such as `linux/x64`. */
  readonly platform: string;
  /** The folder of `onnxruntime-node`. */
  readonly runtimeFolder: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  exists(path: string): boolean;
  /** What a command prints, or undefined if it is missing or fails. */
  output(command: string, ...values: string[]): Promise<string | undefined>;
  /** Runs a small graph on a GPU, and gives the error if that fails. */
  tryCuda(deviceId: number): Promise<string | undefined>;
}

/** The provider loads cuBLAS and cuDNN only when an operator needs them, so the trial has one for each. */
export const TRIAL: GraphSpec = {
  inputs: [{ name: 'x', type: 'float32', shape: [2, 2] }],
  outputs: [{ name: 'y', type: 'float32', shape: [1, 1] }],
  nodes: [
    { op: 'MatMul', inputs: ['x', 'x'], outputs: ['square'] },
    { op: 'ReduceMax', inputs: ['square'], outputs: ['y'] },
  ],
  initializers: new Map(),
};

async function tryCuda(deviceId: number): Promise<string | undefined> {
  const { InferenceSession, Tensor } = await loadOnnxRuntime();
  try {
    const executionProviders = [{ name: 'cuda', deviceId }];
    const session = await InferenceSession.create(serializeGraph(TRIAL), { executionProviders, logSeverityLevel: 4 });
    await session.run({ x: new Tensor(new Float32Array(4), [2, 2]) }).finally(() => session.release());
    return undefined;
  } catch (error) {
    return (error as Error).message.trim().split('\n')[0];
  }
}

/** This machine. */
export const thisMachine = (): Machine => ({
  platform: `${process.platform}/${process.arch}`,
  runtimeFolder: dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json')),
  env: process.env,
  exists: existsSync,
  output: (command, ...values) =>
    new Promise((resolve) => {
      const env = { ...process.env, LC_ALL: 'C', PATH: `${process.env.PATH}:/sbin:/usr/sbin` };
      execFile(command, values, { env, timeout: 20_000, maxBuffer: 1 << 24 }, (error, text) =>
        resolve(error ? undefined : text),
      );
    }),
  tryCuda,
});

/** A file that the install script of `onnxruntime-node` downloads. */
export const providerFile = ({ runtimeFolder }: Machine, name: 'cuda' | 'shared'): string =>
  join(runtimeFolder, `bin/napi-v6/linux/x64/libonnxruntime_providers_${name}.so`);
