import { type NeighbourSearch, threadedSearch } from '@kba/margin-miner/node';
import { chooseDevice, createSearch, type DeviceChoice, type DeviceOptions } from '@kba/seq2seq-runtime';

/** A neighbour search, and where it runs. */
export type OpenSearch = NeighbourSearch & { readonly device: DeviceChoice; dispose(): Promise<void> };

/** The fastest exact search on a device: ONNX Runtime's on CUDA, and the miner's own threads on the CPU. */
export async function openSearch(options: DeviceOptions = {}): Promise<OpenSearch> {
  const device = await chooseDevice(options.device, options);
  return device.name === 'cuda'
    ? createSearch(options)
    : Object.assign(threadedSearch(options), { device, dispose: async () => {} });
}
