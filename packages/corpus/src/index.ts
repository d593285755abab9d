export { decodeText } from './decode-text.js';
export { CorpusError } from './errors.js';
export type { Mention } from './msd.js';
export { type Pair, parsePairs } from './parse-pairs.js';
export { parseSentences, type Sentence, type SentenceOptions, type Style } from './parse-sentences.js';
export { splitLines } from './split-lines.js';
export { type SentenceSpan, splitSentences } from './split-sentences.js';
