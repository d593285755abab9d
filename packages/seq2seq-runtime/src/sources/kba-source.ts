import { RuntimeError } from '../errors.js';
import { digestFile, type HubOptions, readModelJson, requireModelFile } from '../hub.js';
import { MODEL_FILES, readManifest } from '../manifest.js';
import { createSubwordTokenizer } from '../subword-tokenizer.js';
import { loadTokenizer } from '../tokenizer.js';
import type { ModelSource } from './model-source.js';

/** Reads a model that `@kba/seq2seq-trainer` exported, and checks its files against their checksums. */
export async function readKbaSource(source: string, options: HubOptions): Promise<ModelSource> {
  const { id, styles, prompts, maxLength, checksums = {} } = await readManifest(source, options);
  const pathOf = (file: string): Promise<string> => requireModelFile(source, [file], options);
  for (const file of Object.values(MODEL_FILES).filter((name) => name in checksums)) {
    const path = await pathOf(file);
    if ((await digestFile(path)) === checksums[file]) continue;
    throw new RuntimeError(
      'KBA_BAD_MODEL',
      `${path} is cut short or changed: it does not have the checksum in ${MODEL_FILES.manifest}. Copy or export the model again.`,
    );
  }
  const tokenizer = prompts
    ? createSubwordTokenizer(await readModelJson(await pathOf(MODEL_FILES.tokenizer)), { lossless: true })
    : await loadTokenizer(source, options);
  const { pad, start, end, mask } = tokenizer.special;
  const openings = new Map<string | undefined, readonly number[]>([
    ...Object.entries(styles).map(([style, token]) => [style, [token]] as const),
    ...Object.entries(prompts ?? {}).map(([style, prompt]) => [style, tokenizer.encode(prompt)] as const),
  ]);
  const names = [...openings.keys()] as string[];
  // A pretrained model also takes a text as it is, with the caller's own prompt in it.
  if (prompts) openings.set(undefined, []);
  const graphs = [await pathOf(MODEL_FILES.encoder), await pathOf(MODEL_FILES.decoder)];
  const banned = prompts ? [] : [pad, start, mask, ...Object.values(styles)];
  return {
    id,
    engine: { layout: 'kba', graphs, pad, vocabulary: tokenizer.size + Object.keys(styles).length },
    rules: { start, ends: [end], longest: maxLength, endIsFree: true, defaults: { maxLength, banned } },
    tokenizer,
    styles: names,
    prompts,
    inputLimit: maxLength,
    decodesWhole: !prompts,
    framer(style) {
      const opening = openings.get(style);
      if (opening) return (ids) => [...opening, ...ids, end];
      throw new RangeError(`style is ${JSON.stringify(style)}, but this model writes ${names.join(' or ')}.`);
    },
    target: (text) => [...tokenizer.encode(text), end],
  };
}
