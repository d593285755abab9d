export { readJsonLines, writeJsonLines } from './json-lines.js';
export { readBytes, readDocument, readPairs, readSentences, readText } from './read.js';
export { writeText } from './write.js';
