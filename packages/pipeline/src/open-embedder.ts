import { type Embedder, joinEmbedders, lexicalEmbedder } from '@kba/margin-miner';
import { type DeviceChoice, type EmbedderOptions, loadEmbedder } from '@kba/seq2seq-runtime';

/** An embedder, with the device of its model if it has one. */
export interface OpenEmbedder {
  readonly embed: Embedder;
  readonly device?: DeviceChoice;
  dispose(): Promise<void>;
}

// Chosen with all-MiniLM-L6-v2 on pairs from the PLABA training set; see docs/benchmarks.md.
const JOINED = { dimensions: 1664, modelWeight: 0.13, threshold: 1.15 };

/** The hub id or folder in an embedder's name, or nothing for `lexical`. */
export const modelOf = (name: string): string | undefined =>
  name === 'lexical' ? undefined : name.replace(/^lexical\+/, '');

/**
 * Opens `lexical`, the hub id or folder of an ONNX model, or `lexical+MODEL`, which joins the two.
 * `onWarning` hears of sentences that were cut, when the embedder is disposed.
 */
export async function openEmbedder(
  name: string,
  { onWarning, ...options }: Omit<EmbedderOptions, 'onTruncate'> & { onWarning?: (message: string) => void } = {},
): Promise<OpenEmbedder> {
  const source = modelOf(name);
  if (source === undefined) return { embed: lexicalEmbedder(), dispose: async () => {} };
  let cut = 0;
  const model = await loadEmbedder(source, { ...options, onTruncate: () => cut++ });
  const dispose = (): Promise<void> => {
    if (cut > 0) onWarning?.(`Sentences that are longer than the model takes were embedded from their start: ${cut}.`);
    return model.dispose();
  };
  const parts = [
    { embed: lexicalEmbedder(JOINED), weight: 1 - JOINED.modelWeight },
    { embed: model, weight: JOINED.modelWeight },
  ];
  return { embed: source === name ? model : joinEmbedders(parts, JOINED), device: model.device, dispose };
}
