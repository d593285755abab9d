import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import { characterMap } from './character-map.js';
import { escapeSymbols, unescapeSymbols } from './escapes.js';
import type { Tokenizer } from './tokenizer.js';

/** A tokenizer of a pretrained encoder-decoder. */
export interface SubwordTokenizer extends Tokenizer {
  /** A text's ids inside the special tokens that the model expects. */
  frame(ids: readonly number[]): number[];
}

/** Options of {@link createSubwordTokenizer}. */
export interface SubwordOptions {
  /** Escape the characters that the vocabulary lacks or normalises, so that decoding gives them back. */
  readonly lossless?: boolean;
  /** Remove the space before punctuation when decoding, as `clean_up_tokenization_spaces` does. */
  readonly cleanUp?: boolean;
}

const REMEMBERED = 100_000;

function remembering<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    if (known.size >= REMEMBERED) known.clear();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Result;
  };
}

interface Normalizer {
  readonly charsmap?: string | null;
  readonly normalizers?: readonly (Normalizer | null)[];
  normalize(text: string): string;
}

/** The library takes every SentencePiece normaliser for NFKC. This makes it follow the model's own table. */
function useCharacterMaps(normalizer: Normalizer | null): void {
  if (normalizer && 'charsmap' in normalizer) {
    normalizer.normalize = characterMap(Buffer.from(normalizer.charsmap ?? '', 'base64'));
  }
  normalizer?.normalizers?.forEach(useCharacterMaps);
}

/** A tokenizer from the content of a Hugging Face `tokenizer.json`, such as T5's or BART's. */
export function createSubwordTokenizer(json: object, options: SubwordOptions = {}): SubwordTokenizer {
  const inner = new HubTokenizer(json, {});
  useCharacterMaps(inner.normalizer as Normalizer | null);
  const idOf = (token: string, otherwise: number): number => inner.token_to_id(token) ?? otherwise;
  const [unknown, pad] = [idOf('<unk>', 0), idOf('<pad>', 0)];
  const special = { pad, unknown, start: idOf('<s>', pad), end: idOf('</s>', 1), mask: idOf('<mask>', unknown) };
  const size = inner.model?.vocab.length ?? 0;

  const plain = (text: string): number[] => inner.encode(text, { add_special_tokens: false }).ids as number[];
  function decodePlain(ids: readonly number[]): string {
    // A model's output layer may be wider than its vocabulary.
    const known = ids.filter((id) => id < size);
    const settings = { skip_special_tokens: true, clean_up_tokenization_spaces: options.cleanUp ?? false };
    return known.length > 0 ? inner.decode(known, settings) : '';
  }
  const around = (inner.post_processor?.post_process(['\0'], null, true).tokens ?? ['\0']) as string[];
  const frame = (ids: readonly number[]): number[] =>
    around.flatMap((token) => (token === '\0' ? ids : idOf(token, unknown)));
  const common = { size, special, frame, toJSON: () => json };
  if (!options.lossless) return { ...common, encode: plain, decode: decodePlain };

  const survives = remembering((character) => decodePlain(plain(`a${character}a`)) === `a${character}a`);
  const encodeWord = remembering((word) => plain(escapeSymbols(word, survives)));
  const encode = (text: string): number[] =>
    text.match(/\S+/g)?.flatMap((word, i) => encodeWord(i > 0 ? ` ${word}` : word)) ?? [];
  return {
    ...common,
    encode,
    decode: (ids) => unescapeSymbols(decodePlain(ids)),
  };
}
