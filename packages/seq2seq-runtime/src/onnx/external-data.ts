import { type GraphSpec, serializeGraph } from './serialize.js';
import { bytesOf, type Tensor } from './tensor.js';

/** Smaller tensors stay in the graph, where shape inference can read them. */
const LARGE_BYTES = 1 << 16;
/** ONNX Runtime maps a tensor into memory if its offset is a multiple of the page size. */
const ALIGNMENT = 4096;

/** A graph whose large tensors are handed to a session as they are, with no copy into a protocol buffer. */
export function withDataInMemory(graph: GraphSpec): { model: Uint8Array; files: { path: string; data: Uint8Array }[] } {
  const files: { path: string; data: Uint8Array }[] = [];
  const model = serializeGraph(graph, (path, tensor) => {
    if (tensor.data.byteLength < LARGE_BYTES) return undefined;
    files.push({ path, data: bytesOf(tensor.data) });
    return { location: path, offset: 0 };
  });
  return { model, files };
}

/** Serialises graphs whose large tensors share one file, `location`. `data` is that file, in pieces. */
export function withDataFile(
  graphs: readonly GraphSpec[],
  location: string,
  fromBytes = LARGE_BYTES,
): { models: Uint8Array[]; data: Uint8Array[] } {
  const offsets = new Map<Tensor['data'], number>();
  const data: Uint8Array[] = [];
  let end = 0;
  const models = graphs.map((graph) =>
    serializeGraph(graph, (_, tensor) => {
      if (tensor.data.byteLength < fromBytes) return undefined;
      if (!offsets.has(tensor.data)) {
        const padding = new Uint8Array((ALIGNMENT - (end % ALIGNMENT)) % ALIGNMENT);
        offsets.set(tensor.data, end + padding.length);
        data.push(padding, bytesOf(tensor.data));
        end += padding.length + tensor.data.byteLength;
      }
      return { location, offset: offsets.get(tensor.data) as number };
    }),
  );
  return { models, data };
}
