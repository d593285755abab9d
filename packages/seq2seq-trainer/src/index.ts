export {
  createDiscriminator,
  type Discriminator,
  type DiscriminatorOptions,
  loadDiscriminator,
  saveDiscriminator,
} from './adversarial/discriminator.js';
export type { Attempt, Reward, WeightedReward } from './adversarial/rewards.js';
export {
  type AdversarialEvaluation,
  type AdversarialOptions,
  type AdversarialResult,
  trainAdversarially,
} from './adversarial/train-adversarially.js';
export {
  type DiscriminatorEvaluation,
  type DiscriminatorResult,
  type TrainDiscriminatorOptions,
  trainDiscriminator,
} from './adversarial/train-discriminator.js';
export { createEmbeddingCache, type EmbeddingCache } from './embedding-cache.js';
export { TrainerError, type TrainerErrorCode } from './errors.js';
export type { Example } from './examples.js';
export { type ExportOptions, exportModel, exportNetwork } from './export.js';
export { exportCached } from './export-cached.js';
export type { Precision } from './graph/graph.js';
export { type LearnWordPieceOptions, learnWordPiece } from './learn-wordpiece.js';
export { type Bert, loadBert } from './load-bert.js';
export type { Architecture } from './models/architecture.js';
export type { BertConfig } from './models/bert.js';
export { type GtrxlOptions, gtrxl } from './models/gtrxl.js';
export type { LoraOptions } from './models/lora.js';
export type { TransformerOptions } from './models/scratch-model.js';
export { transformer } from './models/transformer.js';
export { type Base, createNetwork, type Network, type Weights } from './network.js';
export { type LoadOptions, loadNetwork, saveNetwork } from './network-files.js';
export type { TrainingSettings } from './settings.js';
export { type Evaluation, type TrainingProgress, type TrainingResult, type TrainOptions, train } from './train.js';
export { transferExamples } from './transfer-examples.js';
