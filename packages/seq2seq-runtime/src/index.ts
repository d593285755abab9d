export { chooseDevice, type Device, type DeviceChoice, type DeviceOptions } from './device.js';
export { type Embedder, type EmbedderOptions, loadEmbedder } from './embedder.js';
export { RuntimeError, type RuntimeErrorCode } from './errors.js';
export type { HubOptions } from './hub.js';
export type { BatchOptions } from './length-batches.js';
export { type GenerateOptions, type Hypothesis, loadModel, type Model } from './model.js';
export { createSearch, type Search, type SearchOptions } from './search.js';
export {
  createWordPiece,
  createWordSplitter,
  loadTokenizer,
  SPECIAL_TOKENS,
  type Tokenizer,
  type WordPieceOptions,
} from './tokenizer.js';
