import { readFile } from 'node:fs/promises';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { RuntimeError } from './errors.js';
import { findModelFile, type HubOptions, readModelJson, requireModelFile } from './hub.js';
import { createSubwordTokenizer, type SubwordOptions, type SubwordTokenizer } from './subword-tokenizer.js';

type Vocabulary = Readonly<Record<string, number>>;

/** The fields of a protocol buffer, with their numbers. */
function* fieldsOf(bytes: Uint8Array): Generator<[number, Uint8Array | number]> {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    if (type === WireType.LengthDelimited) yield [field, reader.bytes()];
    else if (type === WireType.Bit32) yield [field, reader.float()];
    else if (type === WireType.Varint) yield [field, Number(reader.int64())];
    else reader.skip(type);
  }
}

/** The ordinary pieces and the normaliser of a unigram model, by the field numbers of `sentencepiece_model.proto`. */
function parseSentencePiece(bytes: Uint8Array): { pieces: [string, number][]; charsmap: string } {
  const pieces: [string, number][] = [];
  let charsmap: string | undefined;
  for (const [field, value] of fieldsOf(bytes)) {
    const inner = field <= 3 ? new Map(fieldsOf(value as Uint8Array)) : new Map();
    if (field === 1 && (inner.get(3) ?? 1) === 1)
      pieces.push([Buffer.from(inner.get(1)).toString(), inner.get(2) ?? 0]);
    if (field === 2 && (inner.get(3) ?? 1) !== 1) throw new Error('not a unigram model');
    if (field === 3) charsmap = Buffer.from(inner.get(2) ?? []).toString('base64');
  }
  if (charsmap === undefined) throw new Error('no normaliser');
  return { pieces, charsmap };
}

/** A `tokenizer.json` that cuts text as the SentencePiece model does, and numbers the pieces as Marian does. */
async function tokenizerJson(path: string, vocabulary: Vocabulary): Promise<object> {
  const bytes = await readFile(path);
  let model: ReturnType<typeof parseSentencePiece>;
  try {
    model = parseSentencePiece(bytes);
  } catch (cause) {
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${path} is cut short, or not a unigram model of SentencePiece. Export or download it again.`,
      { cause },
    );
  }
  const scores = new Map(model.pieces);
  // The vocabulary also has the other language's pieces. They must decode, and never be chosen.
  const vocab: [string, number][] = [];
  for (const [piece, id] of Object.entries(vocabulary)) vocab[id] = [piece, scores.get(piece) ?? -1e4];
  const whole = Object.entries(vocabulary).filter(([piece]) => /^(?:<unk>|<pad>|<\/s>|>>.+<<)$/.test(piece));
  const metaspace = { type: 'Metaspace', replacement: '▁' };
  return {
    added_tokens: whole.map(([content, id]) => ({ id, content, special: content.startsWith('<'), normalized: false })),
    normalizer: { type: 'Precompiled', precompiled_charsmap: model.charsmap },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, metaspace] },
    post_processor: {
      type: 'TemplateProcessing',
      single: [{ Sequence: { id: 'A' } }, { SpecialToken: { id: '</s>' } }],
    },
    decoder: metaspace,
    model: {
      type: 'Unigram',
      unk_id: vocabulary['<unk>'],
      vocab: Array.from(vocab, (entry) => entry ?? ['<unk>', -1e4]),
    },
  };
}

/** The tokenizers of a Marian model's two languages. It has SentencePiece's files, and no `tokenizer.json`. */
export async function loadMarianTokenizers(
  source: string,
  options: HubOptions & SubwordOptions,
): Promise<SubwordTokenizer[]> {
  const shared = await requireModelFile(source, ['vocab.json'], options);
  const vocabularies = {
    source: shared,
    target: (await findModelFile(source, 'target_vocab.json', options)) ?? shared,
  };
  const tokenizers: SubwordTokenizer[] = [];
  for (const [side, path] of Object.entries(vocabularies)) {
    const model = await requireModelFile(source, [`${side}.spm`], options);
    tokenizers.push(
      createSubwordTokenizer(await tokenizerJson(model, (await readModelJson(path)) as Vocabulary), options),
    );
  }
  return tokenizers;
}
