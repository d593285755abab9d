/** How a plain phrase stands in a sentence. docs/glossary.md has examples. */
export const GRAMMARS = ['phrase', 'noun', 'adjective', 'modifier', 'trailing', 'verb'] as const;

/** What a rewrite does with a term. */
export const USES = ['replace', 'explain', 'define', 'simplify', 'ambiguous', 'keep'] as const;

/** One sense of a term. */
export interface GlossaryEntry {
  /** Its spellings, separated by `|`. A noun that can be counted starts with "a" or "an". `#` is any number. */
  readonly term: string;
  /** The plain phrase. An `ambiguous` entry lists its meanings here, separated by `;`. */
  readonly plain: string;
  /** Default `phrase`, which is swapped as it is written. Nouns and verbs are found in all their forms. */
  readonly grammar?: (typeof GRAMMARS)[number];
  /**
   * Default `replace`. With `explain`, the term keeps its name unless the caller forces replacing; with `define`, it
   * always does. `simplify` is for formal words that are never worth an explanation.
   */
  readonly use?: (typeof USES)[number];
  /** Where this sense applies, such as `_ pain|ache; !chest _`. Default: everywhere. */
  readonly context?: string;
  /** Whether the plain phrase always means the term, so that it can be replaced on the way to expert. */
  readonly reverse?: boolean;
}
