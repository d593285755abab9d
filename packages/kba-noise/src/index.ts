export { type CoverOptions, coverEdges } from './cover-edges.js';
export { type EdgeRecall, type EdgeRecallOptions, edgeRecall } from './edge-recall.js';
export { type KbaExample, type KbaOptions, type KbaSentence, type KbaTask, kba } from './kba.js';
