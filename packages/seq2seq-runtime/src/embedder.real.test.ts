import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { requireModelFile } from './hub.js';
import { loadEmbedder, loadTokenizer } from './index.js';
import { loadOnnxRuntime } from './onnx/load.js';

const MODEL = 'Xenova/all-MiniLM-L6-v2';
const texts = [
  'Dyspnea on exertion.',
  'Give 0.5 mg/kg (≥ 10⁹ cells) to Ménière patients, then wait for a whole week.',
  'ok',
];

async function transformersJs() {
  await loadOnnxRuntime();
  return import('@huggingface/transformers');
}

test('a padded batch embeds as Transformers.js embeds each text alone', async () => {
  const embed = await loadEmbedder(MODEL, { device: 'cpu' });
  const folder = dirname(await requireModelFile(MODEL, ['config.json']));
  const peer = await (await transformersJs()).pipeline('feature-extraction', folder, {
    dtype: 'fp32',
    local_files_only: true,
  });
  for (const [i, vector] of (await embed(texts)).entries()) {
    const { data } = await peer(texts[i], { pooling: 'mean', normalize: true });
    expect(vector).toHaveLength(384);
    expect(Math.max(...vector.map((value, d) => Math.abs(value - data[d])))).toBeLessThan(1e-5);
  }
  await Promise.all([embed.dispose(), peer.dispose()]);
});

test('a text that is cut is reported', async () => {
  const cut = [];
  const embed = await loadEmbedder(MODEL, { onTruncate: (index) => cut.push(index) });
  expect(await embed(['short', 'long '.repeat(600)])).toHaveLength(2);
  expect(cut).toEqual([1]);
  await embed.dispose();
});

test.each(['google-bert/bert-base-cased', MODEL])(
  'the tokenizer of %s gives the ids that Transformers.js gives',
  async (id) => {
    const ours = await loadTokenizer(id);
    const peer = await (await transformersJs()).AutoTokenizer.from_pretrained(id, {
      cache_dir: `${tmpdir()}/kba-peer-cache`,
    });
    for (const text of texts) expect(ours.encode(text)).toEqual(peer.encode(text, { add_special_tokens: false }));
  },
);
