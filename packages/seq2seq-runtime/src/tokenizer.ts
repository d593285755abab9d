import { readFile } from 'node:fs/promises';
import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import { RuntimeError } from './errors.js';
import { type HubOptions, readModelJson, readOptionalJson, requireModelFile } from './hub.js';
import { restoreSurface, type SourceWord, type Word } from './restore-surface.js';

/** The tokens that every WordPiece vocabulary needs, under BERT's names. */
export const SPECIAL_TOKENS = { pad: '[PAD]', unknown: '[UNK]', start: '[CLS]', end: '[SEP]', mask: '[MASK]' } as const;

/** Turns text into token ids and back. */
export interface Tokenizer {
  /** The number of ids. */
  readonly size: number;
  readonly special: Readonly<Record<keyof typeof SPECIAL_TOKENS, number>>;
  /** The ids of a text, with no start or end token. Of the special tokens, only `[MASK]` is read from text. */
  encode(text: string): number[];
  /** The text of some ids. Words that also stand in `source` keep its spacing, case and symbols. */
  decode(ids: readonly number[], source?: string): string;
  /** The content of a Hugging Face `tokenizer.json`. */
  toJSON(): object;
}

/** How text is normalised before it is split. */
export interface WordPieceOptions {
  /** Lower-case the text and strip its accents. Default false. */
  readonly lowercase?: boolean;
}

interface TokenizerJson {
  normalizer: object | null;
  model: { type?: string; vocab: Record<string, number>; continuing_subword_prefix?: string };
}

// BERT's word boundaries: each punctuation mark, ASCII symbol and Chinese character is a word of its own.
const ALONE = String.raw`\p{P}$+<=>^\x60|~\p{Script=Han}`;
const WORD = new RegExp(String.raw`(\s*)([${ALONE}]|[^\s${ALONE}]+)`, 'gu');
const CACHED_CHUNKS = 500_000;

function bertNormalizer({ lowercase = false }: WordPieceOptions): object {
  return { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, strip_accents: null, lowercase };
}

function tokenizerJson(vocab: Record<string, number>, normalizer: object | null): object {
  const mask = { id: vocab[SPECIAL_TOKENS.mask], content: SPECIAL_TOKENS.mask, special: true, normalized: false };
  return {
    version: '1.0',
    // A "[SEP]" in somebody's text must stay text: as a token it would end the output early.
    added_tokens: [{ ...mask, single_word: false, lstrip: false, rstrip: false }],
    normalizer,
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: null,
    decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
    model: {
      type: 'WordPiece',
      unk_token: SPECIAL_TOKENS.unknown,
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab,
    },
  };
}

function wordPiece(vocab: Record<string, number>, normalizer: object | null, origin: string): Tokenizer {
  const special = Object.entries(SPECIAL_TOKENS).map(([role, token]) => {
    if (Object.hasOwn(vocab, token)) return [role, vocab[token]];
    throw new RuntimeError('KBA_BAD_MODEL', `${origin} has no ${token} token. Use a vocabulary in BERT's layout.`);
  });
  const json = tokenizerJson(vocab, normalizer);
  const inner = new HubTokenizer(json, {});
  const chunks = new Map<string, number[]>();

  // WordPiece never looks across a space, so the ids of a chunk can be remembered.
  function encodeChunk(chunk: string): number[] {
    let ids = chunks.get(chunk);
    if (!ids) {
      if (chunks.size >= CACHED_CHUNKS) chunks.clear();
      ids = inner.encode(chunk, { add_special_tokens: false }).ids as number[];
      chunks.set(chunk, ids);
    }
    return ids;
  }

  function wordsOf(ids: readonly number[]): Word[] {
    const words: string[] = [];
    for (const id of ids) {
      const piece = inner.id_to_token(id) ?? SPECIAL_TOKENS.unknown;
      if (piece.startsWith('##') && words.length > 0) words[words.length - 1] += piece.slice(2);
      else words.push(piece.replace(/^##/, ''));
    }
    return words.map((text) => ({ key: text, text }));
  }

  const sourceWords = (source: string): SourceWord[] =>
    Array.from(source.matchAll(WORD), ([, space, text]) => ({
      space,
      text,
      key: wordsOf(encodeChunk(text))[0]?.key ?? '',
    }));

  return {
    size: Object.values(vocab).reduce((size, id) => Math.max(size, id + 1), 0),
    special: Object.fromEntries(special),
    encode: (text) => text.split(' ').flatMap(encodeChunk),
    decode: (ids, source = '') => restoreSurface(wordsOf(ids), sourceWords(source)),
    toJSON: () => json,
  };
}

const numbered = (tokens: readonly string[]): Record<string, number> =>
  Object.fromEntries(tokens.map((token, id) => [token, id]));

/** A WordPiece tokenizer over a vocabulary, which must hold the {@link SPECIAL_TOKENS}. */
export function createWordPiece(vocabulary: readonly string[], options: WordPieceOptions = {}): Tokenizer {
  return wordPiece(numbered(vocabulary), bertNormalizer(options), 'The vocabulary');
}

/** A function that gives the normalised words that WordPiece would cut into pieces. */
export function createWordSplitter(options: WordPieceOptions = {}): (text: string) => string[] {
  const json = tokenizerJson(numbered(Object.values(SPECIAL_TOKENS)), bertNormalizer(options));
  const { normalizer, pre_tokenizer } = new HubTokenizer(json, {});
  return (text) => pre_tokenizer?.pre_tokenize(normalizer?.normalize(text) ?? text) ?? [];
}

/**
 * Loads a WordPiece tokenizer from a folder or a hub id, from its `tokenizer.json` or else its `vocab.txt`.
 * `lowercase` overrides what the files say.
 */
export async function loadTokenizer(source: string, options: HubOptions & WordPieceOptions = {}): Promise<Tokenizer> {
  const path = await requireModelFile(source, ['tokenizer.json', 'vocab.txt'], options);
  if (path.endsWith('.json')) {
    const { model, normalizer = null } = await readModelJson<TokenizerJson>(path);
    if (model?.continuing_subword_prefix !== '##') {
      throw new RuntimeError('KBA_BAD_MODEL', `${path} is not a WordPiece tokenizer. Choose one of a BERT model.`);
    }
    return wordPiece(model.vocab, options.lowercase === undefined ? normalizer : bertNormalizer(options), path);
  }
  const config = await readOptionalJson<{ do_lower_case: boolean }>(source, 'tokenizer_config.json', options);
  const tokens = (await readFile(path, 'utf8')).replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/);
  // Hugging Face's BertTokenizer lower-cases unless it is told not to, even with a cased vocabulary.
  const lowercase = options.lowercase ?? config.do_lower_case ?? true;
  return wordPiece(numbered(tokens), bertNormalizer({ lowercase }), path);
}
