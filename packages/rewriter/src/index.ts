export { createRewriter, type Rewriter, RewriterError, type RewriterOptions } from './create-rewriter.js';
export type { GlossaryOptions } from './editor/glossary-editor.js';
export type { GlossaryEntry } from './glossary/entry.js';
export { equivalentsOf } from './glossary/forms.js';
export { medicalGlossary } from './glossary/medical.js';
export { parseGlossary } from './glossary/parse-glossary.js';
export type { Candidate, TextGenerator } from './model-editor.js';
export type { Edit, Rewrite, RewriteOptions, Warning } from './rewrite.js';
