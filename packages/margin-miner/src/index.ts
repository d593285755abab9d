export type { Embedder } from './embedder.js';
export { VectorError } from './errors.js';
export { exactSearch } from './exact-search.js';
export { type LexicalOptions, lexicalEmbedder } from './lexical-embedder.js';
export { type MinedPair, type MineOptions, type MiningProgress, minePairs } from './mine-pairs.js';
export type { NeighbourLists, NeighbourSearch, Neighbours, WorkOptions } from './neighbours.js';
export { parseVectors, type VectorFileOptions } from './parse-vectors.js';
export type { ScoredPair } from './select-pairs.js';
export type { Matrix, Vectors } from './vectors.js';
