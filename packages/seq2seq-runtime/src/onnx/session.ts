import { availableParallelism } from 'node:os';
import type { InferenceSession, Tensor as NativeTensor } from 'onnxruntime-node';
import { chooseDevice, type DeviceChoice, type DeviceOptions } from '../device.js';
import { RuntimeError } from '../errors.js';
import { withDataInMemory } from './external-data.js';
import { loadOnnxRuntime } from './load.js';
import type { GraphSpec, ValueInfo } from './serialize.js';
import { elementType, integerTensor, type Tensor, type TensorData } from './tensor.js';

/** Tensors by name. */
export type Tensors = Record<string, Tensor>;

/** An ONNX model, ready to run. */
export interface Session {
  readonly device: DeviceChoice;
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  /** Runs the model, and gives the named outputs, or all. Feeds that it has no input for are ignored. */
  run(feeds: Tensors, outputs?: readonly string[]): Promise<Tensors>;
  dispose(): Promise<void>;
}

function fromNative({ type, data, dims }: NativeTensor): Tensor {
  const { buffer, byteOffset, length } = data as TensorData;
  // From Node 24, float16 comes as a Float16Array.
  return { data: type === 'float16' ? new Uint16Array(buffer, byteOffset, length) : (data as TensorData), dims };
}

/** Opens an ONNX model from a path, from its bytes, or from a graph. */
export async function createSession(
  model: string | Uint8Array | GraphSpec,
  options: DeviceOptions = {},
): Promise<Session> {
  const { threads = availableParallelism() } = options;
  if (!Number.isInteger(threads) || threads < 0) {
    throw new RangeError(`threads is ${threads}, but it must be a whole number from 1.`);
  }
  const device = await chooseDevice(options.device, options);
  const ort = await loadOnnxRuntime();
  const settings: InferenceSession.SessionOptions = {
    executionProviders: [device.name === 'cuda' ? { name: 'cuda', deviceId: options.deviceId ?? 0 } : 'cpu'],
    intraOpNumThreads: threads,
    // A memory pattern is planned and kept for each input shape, and shapes here change with every batch.
    enableMemPattern: false,
    logSeverityLevel: 4,
    // Each session has its own threads. Left spinning after a run, they would take the cores from the next session.
    extra: { session: { force_spinning_stop: '1' } },
  };
  let session: InferenceSession;
  if (typeof model === 'string') {
    session = await ort.InferenceSession.create(model, settings).catch((cause: Error) => {
      const message = `${model} is missing, cut short or not an ONNX model. Export or download it again.`;
      throw new RuntimeError('KBA_BAD_MODEL', `${message} (${cause.message})`, { cause });
    });
  } else {
    const { model: bytes, files } = model instanceof Uint8Array ? { model, files: [] } : withDataInMemory(model);
    session = await ort.InferenceSession.create(bytes, { ...settings, ...(files[0] && { externalData: files }) });
  }
  const inputs = session.inputMetadata as readonly ValueInfo[];
  return {
    device,
    inputs,
    outputs: session.outputMetadata as readonly ValueInfo[],
    async run(feeds, outputs = session.outputNames) {
      const tensors = inputs.map(({ name, type }) => {
        if (!feeds[name]) throw new RuntimeError('KBA_BAD_MODEL', `The model needs an input "${name}", but got none.`);
        const { data, dims } = feeds[name];
        return [name, new ort.Tensor(type === 'bool' ? type : elementType(data), data, dims)];
      });
      const results = await session.run(Object.fromEntries(tensors), outputs);
      return Object.fromEntries(outputs.map((name) => [name, fromNative(results[name])]));
    },
    dispose: () => session.release(),
  };
}

/** Whole numbers for those inputs that a session has, each in the type that it takes. */
export function integerFeeds(
  session: Session,
  columns: Record<string, { data: ArrayLike<number>; dims: readonly number[] }>,
): Tensors {
  const taken = session.inputs.filter(({ name }) => name in columns);
  return Object.fromEntries(
    taken.map(({ name, type }) => [name, integerTensor(columns[name].data, columns[name].dims, type)]),
  );
}
