/**
 * Changes the log probabilities of one output's next token, in place. `-Infinity` forbids a token. `index` is the
 * text's place in the call, `input` its tokens, and `output` the tokens so far.
 */
export type LogitsProcessor = (
  logProbabilities: Float32Array,
  context: { readonly index: number; readonly input: readonly number[]; readonly output: readonly number[] },
) => void;

/** How outputs are chosen. A model's `generation_config.json` replaces these defaults. */
export interface DecodingOptions {
  /** Paths that beam search keeps. Default 1, which is greedy. Time and memory grow with it. */
  readonly beams?: number;
  /** Outputs for each text: the best of the beams, or so many samples. Default 1. */
  readonly hypotheses?: number;
  /** Beams are ranked by `score / tokens ** lengthPenalty`, so a higher value favours long outputs. Default 1. */
  readonly lengthPenalty?: number;
  /**
   * When beam search ends: `true` once `beams` outputs are whole, `false` (the default) once a better one is unlikely,
   * and `never` once a better one is impossible.
   */
  readonly earlyStopping?: boolean | 'never';
  /** Draw each token at random. It takes one beam. Default false. */
  readonly sample?: boolean;
  /** Decides the samples, whatever the batch size. Default: a new one for each call. */
  readonly seed?: number;
  /** Above 1 flattens the distribution of a sample, and below 1 sharpens it. Default 1. */
  readonly temperature?: number;
  /** Sample from this many of the likeliest tokens. Default 50. 0 is all of them, and slower. */
  readonly topK?: number;
  /** Sample from the fewest of those whose share of the probability reaches this. Default 1. */
  readonly topP?: number;
  /** The fewest tokens before the end token. Default 0. */
  readonly minLength?: number;
  /**
   * The most tokens in an output, up to the model's own limit. Default: that limit for kba's models, and otherwise 256.
   * For Optimum's exports the end token counts, as in `max_new_tokens`.
   */
  readonly maxLength?: number;
  /** No run of this many tokens occurs twice. Default 0, which allows any. */
  readonly noRepeatNgram?: number;
  /** No run of this many tokens is copied from the input. Default 0, which allows any. */
  readonly noCopyNgram?: number;
  /** Above 1, tokens that the output has already become less likely. Default 1. Any other value is slower. */
  readonly repetitionPenalty?: number;
  /** Token ids, or runs of them, that no output holds. They add to the model's own. */
  readonly banned?: readonly (number | readonly number[])[];
  /** Runs after the other rules. It is slower, because every token's probability must leave the model. */
  readonly logitsProcessor?: LogitsProcessor;
}

/** What a model fixes about its decoding. */
export interface ModelRules {
  readonly start: number;
  readonly ends: readonly number[];
  /** The most tokens that the decoder has positions for. */
  readonly longest: number;
  /** Whether an output of `maxLength` tokens gets one more step, in which to end. */
  readonly endIsFree?: boolean;
  readonly forcedFirst?: number;
  /** The token of the last step that the length limit allows. */
  readonly forcedLast?: number;
  readonly bannedFirst?: readonly number[];
  /** Whether the probability of banned tokens goes to the others. */
  readonly renormalize?: boolean;
  readonly defaults: DecodingOptions;
}

/** Everything that decides a search. */
export interface Settings extends ModelRules, Required<Omit<DecodingOptions, 'banned' | 'logitsProcessor'>> {
  readonly banned: readonly (readonly number[])[];
  readonly logitsProcessor?: LogitsProcessor;
  /** The most steps. */
  readonly steps: number;
}

function check(holds: boolean, name: string, value: unknown, needed: string): void {
  if (!holds) throw new RangeError(`${name} is ${value}, but it must be ${needed}.`);
}

function checkSettings(settings: Settings): void {
  const least = { beams: 1, hypotheses: 1, maxLength: 1, minLength: 0, topK: 0, noRepeatNgram: 0, noCopyNgram: 0 };
  for (const [name, from] of Object.entries(least)) {
    const value = settings[name as keyof typeof least];
    check(Number.isInteger(value) && value >= from, name, value, `a whole number from ${from}`);
  }
  const { beams, hypotheses, sample, seed, temperature, topP, lengthPenalty, repetitionPenalty, banned } = settings;
  for (const [name, value] of Object.entries({ temperature, repetitionPenalty })) {
    check(Number.isFinite(value) && value > 0, name, value, 'above 0');
  }
  for (const [name, value] of Object.entries({ lengthPenalty, seed }))
    check(Number.isFinite(value), name, value, 'a number');
  check(topP > 0 && topP <= 1, 'topP', topP, 'above 0 and at most 1');
  check(
    [true, false, 'never'].includes(settings.earlyStopping),
    'earlyStopping',
    settings.earlyStopping,
    'true, false or "never"',
  );
  check(!sample || beams === 1, 'beams', beams, '1 for sampling');
  check(sample || hypotheses <= beams, 'hypotheses', hypotheses, `at most beams, which is ${beams}, unless you sample`);
  for (const run of banned) {
    check(
      run.length > 0 && run.every((id) => Number.isInteger(id) && id >= 0),
      'An item of banned',
      `[${run}]`,
      'token ids',
    );
  }
}

/** Lays a call's options over a model's defaults, and checks them. */
export function resolveSettings(rules: ModelRules, options: DecodingOptions): Settings {
  const { defaults } = rules;
  const given = <Key extends keyof DecodingOptions>(key: Key): DecodingOptions[Key] => options[key] ?? defaults[key];
  // A caller who asks for beams, or for samples, overrides a model that prefers the other.
  const sample = options.sample ?? ((options.beams ?? 1) === 1 && (defaults.sample ?? false));
  const beams = options.beams ?? (sample ? 1 : (defaults.beams ?? 1));
  const maxLength = given('maxLength') ?? 256;
  const settings: Settings = {
    ...rules,
    sample,
    beams,
    hypotheses: options.hypotheses ?? Math.min(defaults.hypotheses ?? 1, sample ? Number.POSITIVE_INFINITY : beams),
    lengthPenalty: given('lengthPenalty') ?? 1,
    earlyStopping: given('earlyStopping') ?? false,
    seed: options.seed ?? Math.floor(Math.random() * 2 ** 32),
    temperature: given('temperature') ?? 1,
    topK: given('topK') ?? 50,
    topP: given('topP') ?? 1,
    minLength: given('minLength') ?? 0,
    maxLength,
    noRepeatNgram: given('noRepeatNgram') ?? 0,
    noCopyNgram: given('noCopyNgram') ?? 0,
    repetitionPenalty: given('repetitionPenalty') ?? 1,
    banned: [...(defaults.banned ?? []), ...(options.banned ?? [])].map((item) => [item].flat()),
    logitsProcessor: options.logitsProcessor,
    steps: Math.min(maxLength, rules.longest) + (rules.endIsFree ? 1 : 0),
  };
  checkSettings(settings);
  return settings;
}
