export { type BuildGraphOptions, buildGraph, type Mention, type StyledSentence } from './build-graph.js';
export { TermFileError } from './errors.js';
export { type DroppedConcept, type DropReason, type Edge, parseGraph, type TermGraph } from './graph.js';
export { type LexiconEntry, otherStyle, type Style } from './lexicon.js';
export { createMatcher, type Match } from './matcher.js';
export { parseLexicon } from './parse-lexicon.js';
export { applyReplacements, fitReplacement, indefiniteArticle, isInCompound, type Replacement } from './replacement.js';
export { createSwapper, type Swap } from './swapper.js';
