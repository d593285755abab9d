export { createRewriter, type Rewriter, type RewriterOptions } from './create-rewriter.js';
export type { GlossaryOptions } from './editor/glossary-editor.js';
export type { GlossaryEntry } from './glossary/entry.js';
export { equivalentsOf } from './glossary/forms.js';
export { medicalGlossary } from './glossary/medical.js';
export { parseGlossary } from './glossary/parse-glossary.js';
export type { Candidate, GeneratorOptions, TextGenerator } from './model-editor.js';
export { type LoadProgress, medicalAdapter, RewriterError } from './open-model.js';
export type { Edit, Rewrite, RewriteOptions, Warning } from './rewrite.js';
