// Times exact mining of random vectors beside FAISS's search alone, on one thread and on two.
// Usage: PYTHON=/path/to/python npx tsx packages/margin-miner/bench/search.ts [--rows 50000] [--dimensions 384]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { hasRelaxedSimd, type Matrix, minePairs, type NeighbourSearch, threadedSearch } from '@kba/margin-miner/node';

const { values } = parseArgs({
  options: {
    rows: { type: 'string', default: '50000' },
    dimensions: { type: 'string', default: '384' },
    rounds: { type: 'string', default: '3' },
  },
});
const [rows, dimensions, k] = [Number(values.rows), Number(values.dimensions), 4];
const folder = mkdtempSync(join(tmpdir(), 'kba-'));

function randomSide(name: string): Matrix {
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const data = new Float32Array(rows * dimensions);
  for (let row = 0; row < rows; row++) {
    const vector = Array.from({ length: dimensions }, normal);
    const norm = Math.hypot(...vector);
    data.set(
      vector.map((value) => value / norm),
      row * dimensions,
    );
  }
  writeFileSync(join(folder, name), data);
  return { data, dimensions };
}

const [source, target] = [randomSide('source'), randomSide('target')];

/** The whole of `minePairs`, from vectors to sorted pairs. */
async function ours(threads: number): Promise<{ seconds: number; searching: number; neighbours: number[] }> {
  let [searching, lists] = [0, [] as Int32Array[]];
  const search: NeighbourSearch = async (...input) => {
    const began = performance.now();
    const found = await threadedSearch({ threads })(...input);
    [searching, lists] = [(performance.now() - began) / 1000, [found.forward.indices, found.backward.indices]];
    return found;
  };
  const start = performance.now();
  await minePairs(source, target, { k, search, threshold: 0 });
  return { seconds: (performance.now() - start) / 1000, searching, neighbours: lists.flatMap((list) => [...list]) };
}

function faiss(python: string, threads: number): { version: string; seconds: number; neighbours: Int32Array } {
  const args = [fileURLToPath(new URL('faiss_search.py', import.meta.url)), folder, dimensions, k, threads].map(String);
  const env = { ...process.env, OMP_NUM_THREADS: String(threads), OPENBLAS_NUM_THREADS: String(threads) };
  const timing = JSON.parse(execFileSync(python, args, { encoding: 'utf8', env }));
  return { ...timing, neighbours: new Int32Array(Uint8Array.from(readFileSync(join(folder, 'neighbours'))).buffer) };
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${hasRelaxedSimd() ? 'relaxed' : 'plain'} SIMD`);
for (let round = 1; round <= Number(values.rounds); round++) {
  let alone = 0;
  for (const threads of [1, 2]) {
    const { seconds, searching, neighbours } = await ours(threads);
    alone ||= seconds;
    const parts = [
      `${seconds.toFixed(2)} s`,
      `search ${searching.toFixed(2)} s`,
      `${(alone / seconds).toFixed(2)}× one thread`,
    ];
    if (process.env.PYTHON) {
      const peer = faiss(process.env.PYTHON, threads);
      const differing = neighbours.filter((index, i) => index !== peer.neighbours[i]).length;
      parts.push(`FAISS ${peer.version} ${peer.seconds.toFixed(2)} s: ${(peer.seconds / seconds).toFixed(2)}×`);
      parts.push(`${differing} of ${neighbours.length} neighbours differ`);
    }
    console.log(`round ${round}, threads ${threads}: ${parts.join(', ')}`);
  }
}
rmSync(folder, { recursive: true });
