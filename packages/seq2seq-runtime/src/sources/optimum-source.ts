import { RuntimeError } from '../errors.js';
import { findModelFile, type HubOptions, readModelJson, readOptionalJson, requireModelFile } from '../hub.js';
import { MODEL_FILES } from '../manifest.js';
import { loadMarianTokenizers } from '../marian-tokenizer.js';
import { createSubwordTokenizer, type SubwordTokenizer } from '../subword-tokenizer.js';
import { type GenerationConfig, ignoredKeys, rulesOf } from './generation-config.js';
import type { ModelSource } from './model-source.js';

/** Which files of one of Optimum's exports to load. */
export interface OptimumOptions {
  /** The ending of the files' names: `quantized` loads `encoder_model_quantized.onnx`. Default: none, or else that. */
  readonly variant?: string;
  /** Default: `merged` if the export has it. A `split` decoder holds its weights twice. */
  readonly decoder?: 'merged' | 'split';
  /** Told of each setting in `generation_config.json` that is not honoured. */
  readonly onWarning?: (message: string) => void;
}

async function findGraphs(source: string, options: OptimumOptions & HubOptions): Promise<string[]> {
  const endings = options.variant ? [`_${options.variant}`] : ['', '_quantized'];
  const encoders = endings.flatMap((ending) => ['onnx/', ''].map((folder) => `${folder}encoder_model${ending}.onnx`));
  const path = await requireModelFile(source, encoders, options).catch((error: RuntimeError) => {
    if (error.code !== 'KBA_BAD_MODEL') throw error;
    const problem = options.variant
      ? `${encoders[1]}. Choose a variant that it has`
      : `${MODEL_FILES.manifest} or ${encoders[1]}. Check the path, or export the model: with "optimum-cli export onnx", or, for T5 or an adapter, with "kba export"`;
    throw new RuntimeError(error.code, `${source} has no ${problem}.`);
  });
  const encoder = encoders.find((file) => path.replaceAll('\\', '/').endsWith(`/${file}`)) ?? encoders[1];
  const named = (part: string): string => encoder.replace('encoder_model', part);
  const [merged, first, later] = ['decoder_model_merged', 'decoder_model', 'decoder_with_past_model'].map(named);
  const decoders = options.decoder ? [options.decoder === 'merged' ? merged : first] : [merged, first];
  const isMerged = (await requireModelFile(source, decoders, options)).includes('decoder_model_merged');
  const graphs: string[] = [];
  for (const file of isMerged ? [encoder, merged] : [encoder, first, later]) {
    const found = await findModelFile(source, file, options);
    if (!found) continue;
    graphs.push(found);
    await findModelFile(source, `${file}_data`, options); // The weights of a graph over 2 GB.
  }
  return graphs;
}

/** The tokenizers of the input and the output. */
async function loadTokenizers(source: string, cleanUp: boolean, options: HubOptions): Promise<SubwordTokenizer[]> {
  const path = await requireModelFile(source, ['source.spm', 'tokenizer.json'], options);
  if (path.endsWith('.spm')) return loadMarianTokenizers(source, { ...options, cleanUp });
  const tokenizer = createSubwordTokenizer(await readModelJson(path), { cleanUp });
  return [tokenizer, tokenizer];
}

/** Reads an encoder-decoder that Optimum exported. */
export async function readOptimumSource(source: string, options: OptimumOptions & HubOptions): Promise<ModelSource> {
  const graphs = await findGraphs(source, options);
  const model = await readModelJson<GenerationConfig>(await requireModelFile(source, ['config.json'], options));
  const generationPath = await findModelFile(source, 'generation_config.json', options);
  const generation = generationPath ? await readModelJson<GenerationConfig>(generationPath) : model;
  for (const key of ignoredKeys(generation)) options.onWarning?.(`${source} sets ${key}, which is not honoured.`);
  const rules = rulesOf(generation, model, source);
  const config = await readOptionalJson<{ model_max_length: number; clean_up_tokenization_spaces: boolean }>(
    source,
    'tokenizer_config.json',
    options,
  );
  const [reader, writer] = await loadTokenizers(source, config.clean_up_tokenization_spaces ?? false, options);
  // A tokenizer with no limit states a huge one.
  const stated = Math.min(rules.longest, config.model_max_length ?? Number.POSITIVE_INFINITY);
  const frame = (ids: readonly number[]): number[] => reader.frame(ids);
  return {
    id: source,
    engine: {
      layout: 'optimum',
      graphs,
      pad: (model.pad_token_id as number) ?? reader.special.pad,
      vocabulary: writer.size,
    },
    rules,
    tokenizer: { ...reader, decode: writer.decode },
    styles: [],
    inputLimit: (stated < 1e6 ? stated : 512) - frame([]).length,
    framer(style) {
      if (style === undefined) return frame;
      throw new RangeError(`style is "${style}", but ${source} has no styles. Put any prompt in the text.`);
    },
    target: (text) => writer.frame(writer.encode(text)),
  };
}
