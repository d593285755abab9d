// Times `kba mine --index approximate` on large vector files. Each row is the sum of the lexical vectors of two random
// sentences of cochrane-large, and every tenth target is a noisy copy of the source on its line.
// Usage: KBA_DATA=… npx tsx packages/cli/bench/blocks.ts [--rows 100000,1000000] [--memory 3GB]
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readJsonLines, readLines } from '@kba/corpus/node';
import { lexicalEmbedder } from '@kba/margin-miner';
import { measure } from './measure.js';

const { values } = parseArgs({
  options: { rows: { type: 'string', default: '100000,1000000' }, memory: { type: 'string', default: '3GB' } },
});
const texts = await readLines(join(process.env.KBA_DATA ?? '', 'cochrane-large/expert.tsv.gz'));
const embed = (await lexicalEmbedder().fit?.(texts)) ?? lexicalEmbedder();
const { data, dimensions } = await embed(texts);
const PIECE = 10_000;
let state = 1;

function addRandomRow(to: Float32Array, row: number): void {
  state = (state * 48_271) % 2_147_483_647;
  const from = (state % texts.length) * dimensions;
  for (let i = 0; i < dimensions; i++) to[row * dimensions + i] += data[from + i];
}

for (const rows of values.rows.split(',').map(Number)) {
  const folder = mkdtempSync(join(tmpdir(), 'kba-'));
  const at = (name: string): string => join(folder, name);
  for (let first = 0; first < rows; first += PIECE) {
    const [source, target] = [0, 1].map(() => new Float32Array(PIECE * dimensions));
    for (let row = 0; row < PIECE; row++) {
      for (let i = 0; i < 2; i++) addRandomRow(source, row);
      if (row % 10 === 0) target.set(source.subarray(row * dimensions, (row + 1) * dimensions), row * dimensions);
      else addRandomRow(target, row);
      addRandomRow(target, row);
    }
    for (const [name, vectors] of Object.entries({ source, target })) {
      appendFileSync(at(`${name}.bin`), new Uint8Array(vectors.buffer));
      appendFileSync(at(`${name}.txt`), Array.from({ length: PIECE }, (_, i) => `${name} ${first + i}\n`).join(''));
    }
  }
  const { figures, log } = measure([
    ...[
      'mine',
      at('source.txt'),
      at('target.txt'),
      '--src-embeddings',
      at('source.bin'),
      '--trg-embeddings',
      at('target.bin'),
    ],
    ...[
      '--dim',
      String(dimensions),
      '--index',
      'approximate',
      '--memory',
      values.memory,
      '--format',
      'jsonl',
      '-o',
      at('pairs'),
    ],
  ]);
  const pairs = await readJsonLines<{ sourceLine: number; targetLine: number }>(at('pairs'));
  const planted = pairs.filter(({ sourceLine, targetLine }) => sourceLine === targetLine && sourceLine % 10 === 1);
  console.log(`${rows} × ${rows}: ${figures}, ${((1000 * planted.length) / rows).toFixed(1)}% of the planted pairs`);
  console.log(log.match(/^Index.*/m)?.[0]);
  rmSync(folder, { recursive: true });
}
