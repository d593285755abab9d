// Times the metrics beside sacrebleu, and the classifier beside fastText, and trains the language model.
// Usage: KBA_DATA=DIR PYTHON=… npx tsx packages/style-metrics/bench/metrics.ts
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { bleu, chrf, meteor, sari, ter, tokenize13a, trainClassifier, trainLanguageModel } from '../dist/index.js';

function linesOf(name: string): string[] {
  const bytes = readFileSync(join(process.env.KBA_DATA ?? '', name));
  return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trimEnd().split('\n');
}

function timed<Result>(run: () => Result): [Result, number] {
  const start = performance.now();
  return [run(), (performance.now() - start) / 1000];
}

function peer(job: object): { score: number; seconds: number } {
  const script = fileURLToPath(new URL('metrics.py', import.meta.url));
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? 'python3', [script], { input: JSON.stringify(job), encoding: 'utf8' }),
  );
}

const medquad = linesOf('medquad/lay.txt.gz');
const [{ orders }, training] = timed(() => trainLanguageModel(medquad));
const ngrams = orders.reduce((total, order) => total + order.ngrams, 0);
console.log(
  `5-grams on medquad: ${ngrams} n-grams in ${training.toFixed(1)} s and ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`,
);

// Each side's first call is timed, with no warming up.
const pairs = linesOf('plaba/train.jsonl').map((line) => JSON.parse(line));
const [outputs, references] = [pairs.map(({ expert }) => expert), pairs.map(({ lay }) => lay)];
for (const [name, metric] of Object.entries({ bleu, chrf, ter })) {
  const [{ score }, seconds] = timed(() => metric(outputs, references));
  const other = peer({ name, outputs, references });
  const times = `${seconds.toFixed(3)} s against ${other.seconds.toFixed(3)} s, ${(other.seconds / seconds).toFixed(1)}×`;
  console.log(`${name}: ${score.toFixed(4)} against ${other.score.toFixed(4)}, in ${times}`);
}
for (const [name, run] of Object.entries({
  sari: () => sari(outputs, outputs, references),
  meteor: () => meteor(outputs, references),
})) {
  console.log(`${name}: ${timed<unknown>(run)[1].toFixed(3)} s`);
}

const corpus = ['expert', 'lay'].flatMap((style) =>
  linesOf(`cochrane-large/${style}.tsv.gz`)
    .slice(1)
    .map((line) => {
      const [review, text] = line.split('\t');
      return { style, text, isTest: createHash('sha256').update(review).digest()[0] < 26 };
    }),
);
const [train, test] = [false, true].map((wanted) => corpus.filter(({ isTest }) => isTest === wanted));
const [classifier, seconds] = timed(() => trainClassifier(train));
const accuracy = test.filter(({ text, style }) => classifier.predict(text).style === style).length / test.length;
const labelled = (rows: typeof corpus): string[] =>
  rows.map(({ text, style }) => `__label__${style} ${tokenize13a(text.toLowerCase()).join(' ')}\n`);
const other = peer({ name: 'fasttext', train: labelled(train), test: labelled(test) });
console.log(
  `Classifier on ${test.length} sentences: ${(100 * accuracy).toFixed(2)}% in ${seconds.toFixed(1)} s, against ${(100 * other.score).toFixed(2)}% in ${other.seconds.toFixed(1)} s`,
);
