import { availableParallelism } from 'node:os';
import type { InferenceSession } from 'onnxruntime-node';
import { chooseDevice, type DeviceChoice, type DeviceOptions } from '../device.js';
import { RuntimeError } from '../errors.js';
import { loadOnnxRuntime } from './load.js';
import type { ValueInfo } from './serialize.js';
import { elementType, type Tensor, type TensorData } from './tensor.js';

/** Tensors by name. */
export type Tensors = Record<string, Tensor>;

/** An ONNX model, ready to run. */
export interface Session {
  readonly device: DeviceChoice;
  readonly inputs: readonly ValueInfo[];
  /** Runs the model. Feeds that it has no input for are ignored. */
  run(feeds: Tensors): Promise<Tensors>;
  dispose(): Promise<void>;
}

/** Opens an ONNX model from a path or from its bytes. */
export async function createSession(model: string | Uint8Array, options: DeviceOptions = {}): Promise<Session> {
  const device = await chooseDevice(options.device);
  const ort = await loadOnnxRuntime();
  const settings: InferenceSession.SessionOptions = {
    executionProviders: [device.name],
    intraOpNumThreads: options.threads ?? availableParallelism(),
    // A memory pattern is planned and kept for each input shape, and shapes here change with every batch.
    enableMemPattern: false,
    logSeverityLevel: 4,
  };
  let session: InferenceSession;
  try {
    session = await (typeof model === 'string'
      ? ort.InferenceSession.create(model, settings)
      : ort.InferenceSession.create(model, settings));
  } catch (cause) {
    if (typeof model !== 'string') throw cause;
    const message = `${model} is missing, cut short or not an ONNX model. Export or download it again.`;
    throw new RuntimeError('KBA_BAD_MODEL', `${message} (${(cause as Error).message})`, { cause });
  }
  return {
    device,
    inputs: session.inputMetadata as readonly ValueInfo[],
    async run(feeds) {
      const tensors = session.inputNames.map((name) => {
        if (!feeds[name]) throw new RuntimeError('KBA_BAD_MODEL', `The model needs an input "${name}", but got none.`);
        const { data, dims } = feeds[name];
        return [name, new ort.Tensor(elementType(data), data, dims)];
      });
      const outputs = Object.entries(await session.run(Object.fromEntries(tensors)));
      return Object.fromEntries(outputs.map(([name, { data, dims }]) => [name, { data: data as TensorData, dims }]));
    },
    dispose: () => session.release(),
  };
}
