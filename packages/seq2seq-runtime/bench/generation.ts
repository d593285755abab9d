// Generation with google/flan-t5-small beside Transformers.js, Python Transformers and CTranslate2, on 2 threads.
// Every system gets batches that are sorted by length.
//   tsx packages/seq2seq-runtime/bench/generation.ts OPTIMUM_EXPORT [KBA_EXPORT…]
// It needs KBA_DATA, and PYTHON with torch, transformers and ctranslate2.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadModel } from '../dist/index.js';
import { disableTelemetry } from '../dist/onnx/load.js';

interface Result {
  readonly system: string;
  readonly beams: number;
  readonly seconds: number;
  readonly outputs: readonly string[];
}

const [SENTENCES, THREADS, BATCH, MAX_TOKENS] = [200, 2, 32, 96];
const [optimum, ...ours] = process.argv.slice(2);

const rows = readFileSync(join(process.env.KBA_DATA ?? '', 'plaba/train.jsonl'), 'utf8')
  .trim()
  .split('\n');
const arriving = Array.from({ length: SENTENCES }, (_, i) => {
  return `Rewrite in plain words: ${JSON.parse(rows[Math.floor((i * rows.length) / SENTENCES)]).expert}`;
});

async function time(system: string, beams: number, run: (texts: string[]) => Promise<string[]>): Promise<Result> {
  await run(arriving.slice(0, 4));
  const start = performance.now();
  const outputs = await run(arriving);
  return { system, beams, seconds: (performance.now() - start) / 1000, outputs };
}

/** Each model's tokens for the sentences. kba's own exports differ where they keep a symbol that T5 loses. */
const tokenised: string[][] = [];

async function kba(folder: string): Promise<Result[]> {
  const model = await loadModel(folder, { device: 'cpu', threads: THREADS });
  tokenised.push(arriving.map((text) => String(model.tokenizer.encode(text))));
  // kba's own exports get one more step than maxLength.
  const maxLength = MAX_TOKENS - (model.prompts ? 1 : 0);
  const results: Result[] = [];
  for (const beams of [1, 4]) {
    const run = async (texts: string[]): Promise<string[]> =>
      (await model.generate(texts, { beams, maxLength, batchSize: BATCH })).map(([{ text }]) => text);
    results.push(await time(`kba, ${basename(folder)}`, beams, run));
  }
  await model.dispose();
  return results;
}

async function transformersJs(): Promise<Result[]> {
  disableTelemetry();
  const { AutoModelForSeq2SeqLM, AutoTokenizer } = await import('@huggingface/transformers');
  const tokenizer = await AutoTokenizer.from_pretrained(resolve(optimum));
  const model = await AutoModelForSeq2SeqLM.from_pretrained(resolve(optimum), {
    dtype: 'fp32',
    subfolder: existsSync(join(optimum, 'onnx')) ? 'onnx' : '',
    session_options: { intraOpNumThreads: THREADS },
  });
  async function run(texts: string[]): Promise<string[]> {
    const lengths = texts.map((text) => tokenizer.encode(text).length);
    const order = [...texts.keys()].sort((a, b) => lengths[b] - lengths[a]);
    const outputs: string[] = [];
    for (let start = 0; start < order.length; start += BATCH) {
      const batch = order.slice(start, start + BATCH);
      const inputs = tokenizer(
        batch.map((i) => texts[i]),
        { padding: true },
      );
      const generated = (await model.generate({ ...inputs, max_new_tokens: MAX_TOKENS })) as { tolist(): bigint[][] };
      for (const [row, ids] of generated.tolist().entries()) {
        // It goes on writing in a row that has ended, for as long as the batch runs.
        const own = ids.includes(1n) ? ids.slice(0, ids.indexOf(1n)) : ids;
        outputs[batch[row]] = tokenizer.decode(own, { skip_special_tokens: true, clean_up_tokenization_spaces: false });
      }
    }
    return outputs;
  }
  const result = await time('Transformers.js', 1, run);
  await model.dispose();
  return [result];
}

function python(): Result[] {
  const input = JSON.stringify({ texts: arriving, threads: THREADS, batch: BATCH, tokens: MAX_TOKENS });
  const script = fileURLToPath(new URL('generation.py', import.meta.url));
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? 'python3', [script], { input, encoding: 'utf8', maxBuffer: 1 << 26 }),
  );
}

const results: Result[] = [];
for (const folder of [optimum, ...ours]) results.push(...(await kba(folder)));
results.push(...(await transformersJs()), ...python());
const plain = [...arriving.keys()].filter((i) => tokenised.every((tokens) => tokens[i] === tokenised[0][i]));
console.table(
  results
    .toSorted((a, b) => a.beams - b.beams)
    .map(({ system, beams, seconds, outputs }) => {
      const reference = results.find((other) => other.system === 'Transformers' && other.beams === beams) as Result;
      const same = (among: number[]): number => among.filter((i) => outputs[i] === reference.outputs[i]).length;
      return {
        system,
        beams,
        'sentences/s': +(SENTENCES / seconds).toFixed(2),
        'equal to Python': same([...arriving.keys()]),
        [`of the ${plain.length} with no lost symbol`]: same(plain),
      };
    }),
);
