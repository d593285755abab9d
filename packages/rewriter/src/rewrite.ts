import type { Replacement, Style } from '@kba/umls-graph';

/** Options of one rewrite. */
export interface RewriteOptions {
  /** Default `lay`. */
  readonly to?: Style;
  /**
   * What the glossary does with a term on the way to lay. `auto`, the default, replaces it with an everyday word,
   * except that a diagnosis or procedure keeps its name and is explained once. `replace` and `explain` force one way.
   * Where no plain phrase fits the sentence, the term is explained even so.
   */
  readonly terms?: 'auto' | 'replace' | 'explain';
  readonly signal?: AbortSignal;
  /** Reports the sentences that a model has been through. */
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

/** One change. The offsets are into the input. */
export interface Edit extends Replacement {
  readonly kind: 'replace' | 'explain' | 'model';
  /** The plain meaning of the medical term in it, if the glossary made it. */
  readonly definition?: string;
}

/** Something that a reviewer should look at. The offsets are into the input, and the message never quotes it. */
export interface Warning {
  readonly kind: 'ambiguous' | 'jargon' | 'fallback';
  readonly message: string;
  readonly start: number;
  readonly end: number;
  /** What an ambiguous term may mean. */
  readonly meanings?: readonly string[];
}

/** The edits to a text and the warnings about it, each in the order of the text. */
export interface Changes {
  readonly edits: readonly Edit[];
  readonly warnings: readonly Warning[];
}

/** A rewritten text. `output` is `input` with the edits applied, and no other change. */
export interface Rewrite extends Changes {
  readonly input: string;
  readonly output: string;
  /** What made it: digests of the entries in use and of the model, if there was one. */
  readonly versions: { readonly glossary: string; readonly model?: string };
}
