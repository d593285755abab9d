import { setImmediate } from 'node:timers/promises';
import { normalizedScore, searchBeams } from './decoding/beam-search.js';
import type { Decoder, Input, Path, Watcher } from './decoding/decoder.js';
import { forcePaths } from './decoding/force-paths.js';
import { type DecodingOptions, resolveSettings, type Settings } from './decoding/settings.js';
import { followPaths } from './decoding/single-paths.js';
import type { DeviceChoice } from './device.js';
import type { Engine } from './engine/engine.js';
import { RuntimeError } from './errors.js';
import { type BatchOptions, mapByLength } from './length-batches.js';
import { createLifetime } from './lifetime.js';
import type { ModelSource } from './sources/model-source.js';
import { streamOf, type TokenEvent, tokenReporter } from './token-stream.js';
import type { Tokenizer } from './tokenizer.js';

/** How likely a model finds an output. */
export interface Likelihood {
  /** The sum of its tokens' natural log probabilities. */
  readonly score: number;
  /** Its tokens, with the end token if it has one. */
  readonly ids: readonly number[];
  readonly logProbabilities: readonly number[];
}

/** One output of a model. */
export interface Hypothesis extends Likelihood {
  readonly text: string;
  /** The score under the length penalty, which beam search ranks by. */
  readonly normalizedScore: number;
  /** False if the length limit stopped it before the model did. */
  readonly finished: boolean;
}

/** Options of {@link Model.score}. */
export interface ScoreOptions extends BatchOptions {
  /** The style to write in: one of {@link Model.styles}. */
  readonly style?: string;
}

/** Options of {@link Model.generate}. */
export interface GenerateOptions extends ScoreOptions, DecodingOptions {
  /** Called with each token of each text's first hypothesis, as soon as it is certain. */
  readonly onToken?: (event: TokenEvent) => void;
}

/** An encoder-decoder, ready to generate. Calls may overlap. */
export interface Model {
  /** Tells one trained model from another. */
  readonly id: string;
  readonly device: DeviceChoice;
  readonly styles: readonly string[];
  /** For a pretrained model that kba exported, the words that ask for each style. */
  readonly prompts?: Readonly<Record<string, string>>;
  readonly tokenizer: Tokenizer;
  /** Whether a text is short enough for {@link Model.generate}, which refuses to cut one. */
  fits(text: string): boolean;
  /** For each text, its hypotheses: beams best first, and samples as they were drawn. */
  generate(texts: readonly string[], options?: GenerateOptions): Promise<Hypothesis[][]>;
  /** The first hypothesis for one text, in pieces as they become certain. Leaving the loop stops the model. */
  stream(text: string, options?: Omit<GenerateOptions, 'onToken'>): AsyncIterable<string>;
  /** How likely the model finds each output, given the text at its place. No rule of decoding applies. */
  score(texts: readonly string[], outputs: readonly string[], options?: ScoreOptions): Promise<Likelihood[]>;
  /** Frees the model. Calls that are under way fail with `KBA_DISPOSED`. */
  dispose(): Promise<void>;
}

/** Texts that are tokenised before the event loop gets a turn. */
const TEXTS_A_TURN = 32;

function withinLimit(ids: number[], limit: number, name: string): number[] {
  if (ids.length <= limit) return ids;
  const lengths = `${ids.length} tokens, but the model takes ${limit}`;
  throw new RuntimeError('KBA_TOO_LONG', `${name} has ${lengths}. Split it into shorter sentences.`);
}

/** A path without the token from the extra step in which it might have ended. */
function trimmed(path: Path, { endIsFree, ends, steps }: Settings): Path {
  if (!endIsFree || path.ids.length < steps || ends.includes(path.ids[steps - 1])) return path;
  const logProbabilities = path.logProbabilities.slice(0, -1);
  return { ...path, ids: path.ids.slice(0, -1), logProbabilities, score: logProbabilities.reduce((a, b) => a + b, 0) };
}

/** Joins what a model's files say to the engine that runs its graphs. */
export function createModel(source: ModelSource, engine: Engine): Model {
  const { tokenizer, rules, inputLimit } = source;
  const lifetime = createLifetime(() => engine.dispose());
  const withoutEnd = (ids: readonly number[]): readonly number[] =>
    rules.ends.includes(ids[ids.length - 1]) ? ids.slice(0, -1) : ids;

  /** Encodes texts in batches of like length, and has `work` decode each batch. */
  function inBatches<Result>(
    texts: readonly string[],
    options: ScoreOptions,
    work: (decoder: Decoder, inputs: Input[], check: () => void) => Promise<Result[]>,
  ): Promise<Result[]> {
    return lifetime.run(options.signal, async (check) => {
      if (!Array.isArray(texts)) throw new RangeError('texts must be an array of strings. Put a single text in one.');
      const frame = source.framer(options.style);
      const sequences: number[][] = [];
      for (const [index, text] of texts.entries()) {
        sequences.push(frame(withinLimit(tokenizer.encode(text), inputLimit, `Text ${index + 1}`)));
        if (sequences.length % TEXTS_A_TURN === 0) await setImmediate().then(check);
      }
      const run = async (batch: number[][], indices: readonly number[]): Promise<Result[]> => {
        check();
        const handle = await engine.start(batch);
        const decoder: Decoder = {
          rank: (move, count, excluded) => engine.rank(handle, move, count, excluded),
          logits: (move) => engine.logits(handle, move),
        };
        const inputs = batch.map((ids, i) => ({ index: indices[i], ids }));
        return work(decoder, inputs, check).finally(() => engine.end(handle));
      };
      return mapByLength(sequences, run, options);
    });
  }

  async function generate(texts: readonly string[], options: GenerateOptions = {}): Promise<Hypothesis[][]> {
    const settings = resolveSettings(rules, options);
    const { onToken } = options;
    const textOf = (ids: readonly number[], { index }: Input): string =>
      tokenizer.decode(withoutEnd(ids), texts[index]);

    function hypothesisOf(whole: Path): Hypothesis {
      const { ids, logProbabilities, score, input } = trimmed(whole, settings);
      const isForced = ids.length === settings.steps && rules.forcedLast !== undefined;
      const finished = withoutEnd(ids).length < ids.length && !isForced;
      return {
        text: textOf(ids, input),
        score,
        normalizedScore: normalizedScore(whole, settings),
        finished,
        ids,
        logProbabilities,
      };
    }

    function reporterOf(input: Input, report: (event: TokenEvent) => void): ReturnType<typeof tokenReporter> {
      return tokenReporter(
        input.index,
        (ids, isLast) => (isLast || !source.decodesWhole ? textOf(ids, input) : ''),
        report,
      );
    }

    return inBatches(texts, options, async (decoder, inputs, check) => {
      const reporters = new Map(onToken && inputs.map((input) => [input, reporterOf(input, onToken)]));
      // The newest token waits for the next, because only the last one may bring out text that was held back.
      const settle: Watcher['settle'] = (input, ids) => {
        const isWhole = withoutEnd(ids).length < ids.length;
        reporters.get(input)?.(isWhole ? ids : ids.slice(0, Math.min(ids.length, settings.steps - 1) - 1), isWhole);
      };
      const search = settings.beams > 1 ? searchBeams : followPaths;
      const found = await search(decoder, inputs, settings, { check, settle: onToken && settle });
      const results = found.map((paths) => paths.map(hypothesisOf));
      for (const [i, input] of inputs.entries()) reporters.get(input)?.(results[i][0].ids, true);
      return results;
    });
  }

  async function score(
    texts: readonly string[],
    outputs: readonly string[],
    options: ScoreOptions = {},
  ): Promise<Likelihood[]> {
    if (texts.length !== outputs.length) {
      throw new RangeError(`There are ${texts.length} texts and ${outputs.length} outputs. Give one for each.`);
    }
    const limit = rules.longest + (rules.endIsFree ? 1 : 0);
    const targets = outputs.map((output, i) => withinLimit(source.target(output), limit, `Output ${i + 1}`));
    const paths = await inBatches(texts, options, (decoder, inputs, check) =>
      forcePaths(decoder, inputs, ({ index }) => targets[index], rules.start, { check }),
    );
    return paths.map(({ score, ids, logProbabilities }) => ({ score, ids, logProbabilities }));
  }

  return {
    id: source.id,
    device: engine.device,
    styles: source.styles,
    prompts: source.prompts,
    tokenizer,
    fits: (text) => tokenizer.encode(text).length <= inputLimit,
    generate,
    stream: (text, options = {}) =>
      streamOf(
        (emit, signal) => generate([text], { ...options, signal, onToken: (token) => emit(token.text) }),
        options.signal,
      ),
    score,
    dispose: lifetime.dispose,
  };
}
