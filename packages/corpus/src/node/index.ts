export { readJsonLines, writeJsonLines } from './json-lines.js';
export { type ReadOptions, readBytes, readDocument, readText } from './read.js';
export {
  type LineOptions,
  pairFiles,
  readLines,
  readPairs,
  readSentences,
  streamLines,
  streamSentences,
} from './read-corpus.js';
export { streamText } from './stream-text.js';
export { type Content, checkWritable, inChunks, writeText } from './write.js';
