// Times the synchronous call of each noise function on one core, and the paper's three beside nlpaug.
// Usage: KBA_DATA=DIR PYTHON=/path/to/python npx tsx packages/ssl-noise/bench/speed.ts
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corruptSpans, deleteWords, infill, mask, permuteSentences, shuffleWords, switchWords } from '@kba/ssl-noise';

const ROUNDS = 9;
const sentences = ['expert', 'lay'].flatMap((style) => {
  const rows = readFileSync(join(process.env.KBA_DATA ?? '.', `cochrane-small/${style}.tsv`), 'utf8')
    .trim()
    .split('\n');
  return rows.slice(1).map((row) => row.split('\t')[1]);
});
const script = fileURLToPath(new URL('nlpaug_words.py', import.meta.url));
const peer =
  process.env.PYTHON &&
  JSON.parse(execFileSync(process.env.PYTHON, [script], { input: JSON.stringify(sentences), encoding: 'utf8' }));

console.log(
  `${sentences.length} sentences of ${(sentences.join(' ').split(' ').length / sentences.length).toFixed(1)} words`,
);
for (const noise of [
  mask(),
  switchWords(),
  deleteWords(),
  infill(),
  corruptSpans(),
  shuffleWords(),
  permuteSentences(),
]) {
  const rates = Array.from({ length: ROUNDS }, (_, seed) => {
    const start = performance.now();
    // Reading a character makes the engine finish the string, which it would otherwise put off.
    for (const sentence of sentences)
      if (!noise.corrupt(sentence, seed).input.charCodeAt(0)) throw new Error('An input is empty.');
    return (1000 * sentences.length) / (performance.now() - start);
  });
  const [median, other] = [rates.sort((a, b) => a - b)[ROUNDS >> 1], peer?.rates[noise.name]];
  const beside = other ? `, nlpaug ${peer.version} ${other.toFixed(0)}: ${(median / other).toFixed(0)}×` : '';
  console.log(`${noise.name}: ${median.toFixed(0)} sentences/s${beside}`);
}
