export { type ApproximateOptions, approximateSearch } from './approximate/approximate-search.js';
export type { IndexReport } from './approximate/recall.js';
export { createMiner, minePairs } from './create-miner.js';
export type { Embedder } from './embed/embedder.js';
export { joinEmbedders, type WeightedEmbedder } from './embed/join-embedders.js';
export {
  type LexicalEmbedder,
  type LexicalOptions,
  type LexicalStatistics,
  lexicalEmbedder,
} from './embed/lexical-embedder.js';
export { VectorError } from './errors.js';
export type { Margin } from './margins.js';
export type { IndexPair, Miner } from './miner.js';
export type { MineOptions, MinerOptions, MiningProgress, Pair, Sentences } from './miner-options.js';
export type { NeighbourLists, NeighbourSearch, Neighbours } from './neighbours.js';
export type { WorkOptions } from './pace.js';
export type { Retrieval } from './retrieval.js';
export { exactSearch } from './search/exact-search.js';
export { hasRelaxedSimd } from './search/kernel.js';
export type { DocumentId, Texts } from './side.js';
export type { Agreement, Tuning } from './tuning.js';
export { isNpy, parseVectors, type VectorFileOptions, type VectorType } from './vector-files.js';
export type { Matrix, Vectors } from './vectors.js';
