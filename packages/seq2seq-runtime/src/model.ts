import { startDecoder } from './cached-decoder.js';
import type { DeviceChoice, DeviceOptions } from './device.js';
import { RuntimeError } from './errors.js';
import { type Decoded, decodeGreedily } from './greedy.js';
import { type HubOptions, requireModelFile } from './hub.js';
import { type BatchOptions, mapByLength } from './length-batches.js';
import { MODEL_FILES, readManifest } from './manifest.js';
import { createSession, type Session } from './onnx/session.js';
import { padSequences } from './onnx/tensor.js';
import { loadTokenizer, type Tokenizer } from './tokenizer.js';

/** One output of a model. */
export interface Hypothesis {
  readonly text: string;
  /** The sum of its tokens' natural log probabilities. */
  readonly score: number;
  /** False if the length limit stopped it before the model did. */
  readonly finished: boolean;
}

/** Options of {@link Model.generate}. */
export interface GenerateOptions extends BatchOptions {
  /** The style to write in: one of {@link Model.styles}. */
  readonly style?: string;
  /** The most tokens in an output. Default, and at most: the length that the model was trained for. */
  readonly maxLength?: number;
}

/** An encoder-decoder, ready to generate. */
export interface Model {
  /** Tells one trained model from another. */
  readonly id: string;
  readonly device: DeviceChoice;
  readonly styles: readonly string[];
  readonly tokenizer: Tokenizer;
  /** Whether a text is short enough for {@link Model.generate}, which refuses to cut one. */
  fits(text: string): boolean;
  /** For each text, its hypotheses, best first. Greedy decoding gives one. */
  generate(texts: readonly string[], options?: GenerateOptions): Promise<Hypothesis[][]>;
  dispose(): Promise<void>;
}

/** Loads a model that `@kba/seq2seq-trainer` exported, from a folder or a hub id. */
export async function loadModel(source: string, options: DeviceOptions & HubOptions = {}): Promise<Model> {
  const manifest = await readManifest(source, options);
  const tokenizer = await loadTokenizer(source, options);
  const open = async (file: string): Promise<Session> =>
    createSession(await requireModelFile(source, [file], options), options);
  const encoder = await open(MODEL_FILES.encoder);
  const decoder = await open(MODEL_FILES.decoder).catch(async (error: unknown) => {
    await encoder.dispose();
    throw error;
  });
  const { pad, start, end, mask } = tokenizer.special;
  const styles = Object.keys(manifest.styles);
  const banned = new Set([pad, start, mask, ...Object.values(manifest.styles)]);

  function encode(text: string, index: number, style: string): number[] {
    const ids = tokenizer.encode(text);
    if (ids.length <= manifest.maxLength) return [manifest.styles[style], ...ids, end];
    const lengths = `${ids.length} tokens, but the model takes ${manifest.maxLength}`;
    throw new RuntimeError('KBA_TOO_LONG', `Text ${index + 1} has ${lengths}. Split it into shorter sentences.`);
  }

  async function generate(texts: readonly string[], settings: GenerateOptions = {}): Promise<Hypothesis[][]> {
    const { style, signal, maxLength = manifest.maxLength } = settings;
    if (style === undefined || !styles.includes(style)) {
      throw new RangeError(`style is ${JSON.stringify(style)}, but this model writes ${styles.join(' or ')}.`);
    }
    if (!Number.isInteger(maxLength) || maxLength < 1) {
      throw new RangeError(`maxLength is ${maxLength}, but it must be a whole number from 1.`);
    }
    const run = async (batch: number[][]): Promise<Decoded[]> => {
      const padded = padSequences(batch, pad);
      const encoded = await encoder.run({ input_ids: padded.ids, attention_mask: padded.mask });
      const limits = batch.map(() => Math.min(maxLength, manifest.maxLength));
      return decodeGreedily(startDecoder(decoder, encoded, batch.length), { start, end, banned, limits, signal });
    };
    const inputs = texts.map((text, index) => encode(text, index, style));
    const decoded = await mapByLength(inputs, run, settings);
    return decoded.map(({ ids, score, finished }, i) => [{ text: tokenizer.decode(ids, texts[i]), score, finished }]);
  }

  return {
    id: manifest.id,
    device: encoder.device,
    styles,
    tokenizer,
    fits: (text) => tokenizer.encode(text).length <= manifest.maxLength,
    generate,
    async dispose() {
      await Promise.all([encoder.dispose(), decoder.dispose()]);
    },
  };
}
