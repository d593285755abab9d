import { RuntimeError } from './errors.js';
import { type HubOptions, readModelJson, requireModelFile } from './hub.js';

/** The name and current version of the model folder's format. */
export const MODEL_FORMAT = { format: 'kba-model', version: 2 } as const;

/** The files of a model folder. */
export const MODEL_FILES = {
  manifest: 'kba-model.json',
  tokenizer: 'tokenizer.json',
  encoder: 'encoder.onnx',
  decoder: 'decoder.onnx',
  data: 'weights.onnx_data',
} as const;

/** The content of `kba-model.json`. */
export interface ModelManifest {
  readonly format: string;
  readonly version: number;
  /** A digest of the weights, which tells one trained model from another. */
  readonly id: string;
  /** The token that asks for each style. It goes in front of the input. */
  readonly styles: Readonly<Record<string, number>>;
  /** For a pretrained model, the words that ask for each style, in place of a token. Its tokenizer is lossless. */
  readonly prompts?: Readonly<Record<string, string>>;
  /** The SHA-256 of each file that running the model needs. */
  readonly checksums?: Readonly<Record<string, string>>;
  /** The most tokens in an input or an output, style and end tokens aside. */
  readonly maxLength: number;
  /** The trainer's description of the network. The runtime does not read it. */
  readonly architecture: object;
}

/** Reads and checks the manifest of a model folder or hub repository. */
export async function readManifest(source: string, options: HubOptions): Promise<ModelManifest> {
  const path = await requireModelFile(source, [MODEL_FILES.manifest], options);
  const manifest = await readModelJson<ModelManifest>(path);
  if (manifest.format === MODEL_FORMAT.format && Number(manifest.version) > MODEL_FORMAT.version) {
    const versions = `version ${manifest.version}, and this release reads up to ${MODEL_FORMAT.version}`;
    throw new RuntimeError('KBA_BAD_MODEL', `${path} has format ${versions}. Upgrade kba.`);
  }
  if (manifest.format !== MODEL_FORMAT.format || !manifest.styles || !manifest.maxLength) {
    throw new RuntimeError('KBA_BAD_MODEL', `${path} does not describe a kba model. Export the model again.`);
  }
  return manifest as ModelManifest;
}
