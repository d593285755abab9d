import type { ModelRules } from '../decoding/settings.js';
import { RuntimeError } from '../errors.js';

/** The keys of Hugging Face's `generation_config.json`. Older models keep them in `config.json`. */
export type GenerationConfig = Readonly<Record<string, unknown>>;

/** Settings that would change an output and that this runtime lacks, each with the value that changes nothing. */
const UNSUPPORTED: GenerationConfig = {
  num_beam_groups: 1,
  encoder_repetition_penalty: 1,
  typical_p: 1,
  epsilon_cutoff: 0,
  eta_cutoff: 0,
  min_p: 0,
  penalty_alpha: 0,
  guidance_scale: 1,
  sequence_bias: null,
  force_words_ids: null,
  forced_decoder_ids: null,
  exponential_decay_length_penalty: null,
  stop_strings: null,
};

/** The keys that a config sets and decoding ignores. */
export const ignoredKeys = (config: GenerationConfig): string[] =>
  Object.keys(UNSUPPORTED).filter((key) => (config[key] ?? UNSUPPORTED[key]) !== UNSUPPORTED[key]);

/** A model's rules, from its generation config and, for the special tokens that this lacks, its `config.json`. */
export function rulesOf(config: GenerationConfig, model: GenerationConfig, source: string): ModelRules {
  const value = <Type = number>(key: string): Type | undefined => (config[key] ?? undefined) as Type | undefined;
  const start = (config.decoder_start_token_id ?? model.decoder_start_token_id ?? config.bos_token_id) as number;
  const ends = [config.eos_token_id ?? model.eos_token_id ?? []].flat() as number[];
  if (!Number.isInteger(start) || ends.length === 0) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${source} names no decoder_start_token_id or no eos_token_id. Add them to its generation_config.json.`,
    );
  }
  // `max_length` and `min_length` count the start token.
  const length = (bound: string): number | undefined =>
    value(`${bound}_new_tokens`) ?? (value(`${bound}_length`) ? Number(value(`${bound}_length`)) - 1 : undefined);
  const badWords = (value<number[][]>('bad_words_ids') ?? []).filter((run) => run.length > 1 || !ends.includes(run[0]));
  return {
    start,
    ends,
    longest: (model.max_position_embeddings as number | undefined) ?? Number.POSITIVE_INFINITY,
    forcedFirst: value('forced_bos_token_id'),
    forcedLast: [value('forced_eos_token_id')].flat()[0],
    bannedFirst: value<number[]>('begin_suppress_tokens'),
    renormalize: value<boolean>('renormalize_logits'),
    defaults: {
      beams: value('num_beams'),
      hypotheses: value('num_return_sequences'),
      lengthPenalty: value('length_penalty'),
      earlyStopping: value<boolean | 'never'>('early_stopping'),
      sample: value<boolean>('do_sample'),
      temperature: value('temperature') || undefined,
      topK: value('top_k'),
      topP: value('top_p'),
      minLength: length('min'),
      maxLength: length('max'),
      noRepeatNgram: value('no_repeat_ngram_size'),
      noCopyNgram: value('encoder_no_repeat_ngram_size'),
      repetitionPenalty: value('repetition_penalty'),
      banned: [...badWords, ...(value<number[]>('suppress_tokens') ?? [])],
    },
  };
}
