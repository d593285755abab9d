export { createRewriter, type Rewriter, RewriterError, type RewriterOptions } from './create-rewriter.js';
export type { TextGenerator } from './model-editor.js';
export type { Edit, Rewrite, RewriteOptions, Warning } from './rewrite.js';
