import type { StageRecord } from '../run-folder.js';
import { adversarialStage, discriminatorStage } from './adversarial.js';
import { corpusStage } from './corpus.js';
import { exportStage } from './export.js';
import { graphStage } from './graph.js';
import { mineStage } from './mine.js';
import { mixStage } from './mix.js';
import { noiseStage } from './noise.js';
import { proposeStage } from './propose.js';
import { recallStage } from './recall.js';
import { rewriteStage } from './rewrite.js';
import { scoreStage } from './score.js';
import { tokenizerStage } from './tokenizer.js';
import { finetuneStage, pretrainStage } from './training.js';

/** The stages in the order they run. The quick ones come before training, so that a mistake shows early. */
export const STAGES = {
  corpus: corpusStage,
  graph: graphStage,
  noise: noiseStage,
  tokenizer: tokenizerStage,
  mine: mineStage,
  propose: proposeStage,
  mix: mixStage,
  pretrain: pretrainStage,
  finetune: finetuneStage,
  discriminator: discriminatorStage,
  adversarial: adversarialStage,
  export: exportStage,
  rewrite: rewriteStage,
  recall: recallStage,
  score: scoreStage,
};

/** The name of a stage. */
export type StageName = keyof typeof STAGES;

/** The records of the stages that a run went through. */
export type StageRecords = {
  -readonly [Name in StageName]?: StageRecord<Awaited<ReturnType<(typeof STAGES)[Name]['run']>>>;
};
