// Mines cochrane-large exactly and through the index, beside FAISS's IVF at the same recall of neighbours.
// Usage: KBA_DATA=… [PYTHON=…] npx tsx packages/pipeline/bench/approximate.ts [--threads 2]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readLines } from '@kba/corpus/node';
import {
  approximateSearch,
  type Matrix,
  minePairs,
  type NeighbourLists,
  type NeighbourSearch,
  type Neighbours,
  threadedSearch,
} from '@kba/margin-miner/node';

const { values } = parseArgs({ options: { threads: { type: 'string', default: '2' } } });
const threads = Number(values.threads);
const [expert, lay] = await Promise.all(
  ['expert', 'lay'].map((style) => readLines(join(process.env.KBA_DATA ?? '', `cochrane-large/${style}.tsv.gz`))),
);

interface Mined {
  readonly pairs: Set<string>;
  readonly neighbours: Neighbours;
  readonly seconds: number;
}

async function mineWith(name: string, search: NeighbourSearch, exact?: Mined): Promise<Mined & { recall: number }> {
  const [began, found] = [performance.now(), [] as Omit<Mined, 'pairs'>[]];
  const mined = await minePairs(expert, lay, {
    async search(...input) {
      const start = performance.now();
      found.push({ neighbours: await search(...input), seconds: (performance.now() - start) / 1000 });
      return found[0].neighbours;
    },
  });
  const whole = (performance.now() - began) / 1000;
  const result = { ...found[0], pairs: new Set(mined.map((pair) => `${pair.sourceIndex} ${pair.targetIndex}`)) };
  const truth = exact ?? result;
  const kept = [...result.pairs].filter((pair) => truth.pairs.has(pair)).length;
  const hits = (['forward', 'backward'] as const).map((way) => {
    const { k, indices } = result.neighbours[way];
    return truth.neighbours[way].indices.filter((index, i) =>
      indices.subarray(i - (i % k), i - (i % k) + k).includes(index),
    ).length;
  });
  const recall =
    (hits[0] + hits[1]) / (truth.neighbours.forward.indices.length + truth.neighbours.backward.indices.length);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  console.log(
    `${name}: search ${result.seconds.toFixed(1)} s (${(truth.seconds / result.seconds).toFixed(2)}×), with embedding ${whole.toFixed(1)} s, ${result.pairs.size} pairs;`,
    `keeps ${percent(kept / truth.pairs.size)}, precision ${percent(kept / result.pairs.size)}, neighbours ${percent(recall)}`,
  );
  return { ...result, recall };
}

function faiss(python: string, recall: number): NeighbourSearch {
  return async (source, target, { k }) => {
    const folder = mkdtempSync(join(tmpdir(), 'kba-'));
    for (const [name, { data }] of Object.entries<Matrix>({ source, target })) writeFileSync(join(folder, name), data);
    const args = [
      fileURLToPath(new URL('faiss_ivf.py', import.meta.url)),
      folder,
      source.dimensions,
      k,
      threads,
      recall,
    ];
    execFileSync(python, args.map(String), {
      stdio: 'inherit',
      env: { ...process.env, OMP_NUM_THREADS: String(threads) },
    });
    const read = (name: string): ArrayBuffer => Uint8Array.from(readFileSync(join(folder, name))).buffer;
    const [forward, backward] = ['forward', 'backward'].map(
      (way): NeighbourLists => ({
        k,
        indices: new Int32Array(read(`${way}.indices`)),
        cosines: new Float32Array(read(`${way}.cosines`)),
      }),
    );
    rmSync(folder, { recursive: true });
    return { forward, backward };
  };
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${threads} threads`);
const exact = await mineWith('exact', threadedSearch({ threads }));
const ours = await mineWith(
  'approximate',
  approximateSearch({ threads, onReport: (report) => console.log(JSON.stringify(report)) }),
  exact,
);
if (process.env.PYTHON)
  await mineWith('FAISS, with the choice of nprobe', faiss(process.env.PYTHON, ours.recall), exact);
