export { readJsonLines, writeJsonLines } from './json-lines.js';
export { type ReadOptions, readBytes, readDocument, readPairs, readSentences, readText } from './read.js';
export { checkWritable, writeText } from './write.js';
