export { readJsonLines, writeJsonLines } from './json-lines.js';
export { pairFiles, type ReadOptions, readBytes, readDocument, readPairs, readSentences, readText } from './read.js';
export { streamText } from './stream-text.js';
export { checkWritable, inChunks, writeText } from './write.js';
