import type { ModelRules } from '../decoding/settings.js';
import type { EngineSpec } from '../engine/engine.js';
import type { Tokenizer } from '../tokenizer.js';

/** What a model's files say, whoever exported them. */
export interface ModelSource {
  readonly id: string;
  readonly engine: EngineSpec;
  readonly rules: ModelRules;
  readonly tokenizer: Tokenizer;
  readonly styles: readonly string[];
  readonly prompts?: Readonly<Record<string, string>>;
  /** The most tokens of its own that an input may have. */
  readonly inputLimit: number;
  /** Whether decoding consults the source, so that a text is not known until its last token. */
  readonly decodesWhole?: boolean;
  /** What the encoder reads for a text's tokens. It throws if the style is not one for this model. */
  framer(style: string | undefined): (ids: readonly number[]) => number[];
  /** What the decoder would write for a text, with the end token. */
  target(text: string): number[];
}
