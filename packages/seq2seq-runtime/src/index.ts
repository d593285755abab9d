export { diagnoseCuda, type Finding } from './cuda/diagnose.js';
export type { DecodingOptions, LogitsProcessor } from './decoding/settings.js';
export { chooseDevice, type Device, type DeviceChoice, type DeviceOptions } from './device.js';
export type { DownloadProgress } from './download.js';
export { type Embedder, type EmbedderOptions, loadEmbedder } from './embedder.js';
export { RuntimeError, type RuntimeErrorCode } from './errors.js';
export { cacheFolder, type HubOptions } from './hub.js';
export type { BatchOptions } from './length-batches.js';
export { loadModel, type ModelOptions } from './load-model.js';
export type { GenerateOptions, Hypothesis, Likelihood, Model, ScoreOptions } from './model.js';
export { createSearch, type Search, type SearchOptions } from './search.js';
export type { TokenEvent } from './token-stream.js';
export {
  createWordPiece,
  createWordSplitter,
  loadTokenizer,
  SPECIAL_TOKENS,
  type Tokenizer,
  type WordPieceOptions,
} from './tokenizer.js';
