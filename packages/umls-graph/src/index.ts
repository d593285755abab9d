export { TermFileError } from './errors.js';
export { type BuildGraphOptions, buildGraph } from './graph/build-graph.js';
export type { Mention, StyledSentence } from './graph/count-phrasings.js';
export {
  DROP_REASONS,
  type DroppedConcept,
  type DropReason,
  type Edge,
  type Evidence,
  type TermGraph,
} from './graph/graph.js';
export { formatGraphTable } from './graph/graph-table.js';
export { parseGraph } from './graph/parse-graph.js';
export { type ProposeOptions, proposeEdges } from './graph/propose-edges.js';
export type { ConceptFact, LexiconEntry, LexiconPart, ReadLexiconOptions, UmlsFilters } from './lexicon/entry.js';
export { type LexiconFile, type LoadLexiconOptions, loadLexicons } from './lexicon/load-lexicons.js';
export { parseLexicon } from './lexicon/parse-lexicon.js';
export { type LexiconFormat, readLexicon, type TextSource } from './lexicon/read-lexicon.js';
export { type ApproximateOptions, createApproximateMatcher } from './match/approximate-matcher.js';
export { createMatcher, type Match, type Matcher } from './match/matcher.js';
export type { MatcherOptions } from './match/term-index.js';
export { applyReplacements, fitReplacement, indefiniteArticle, isInCompound, type Replacement } from './replacement.js';
export { otherStyle, STYLES, type Style } from './style.js';
export { createSwapper, type Edges, type Swap, type SwapOptions } from './swapper.js';
